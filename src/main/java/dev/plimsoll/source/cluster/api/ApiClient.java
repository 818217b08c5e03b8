package dev.plimsoll.source.cluster.api;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.plimsoll.model.Node;
import dev.plimsoll.net.Backoff;
import dev.plimsoll.net.Endpoint;
import dev.plimsoll.net.HttpFailure;
import dev.plimsoll.net.HttpFailure.Kind;
import dev.plimsoll.net.HttpSender;
import dev.plimsoll.net.LimitedBody;
import dev.plimsoll.net.ProxyServer;
import dev.plimsoll.source.cluster.kubeconfig.Kubeconfig;
import dev.plimsoll.source.cluster.kubeconfig.Server;
import dev.plimsoll.source.format.FormatException;
import dev.plimsoll.source.format.Json;
import dev.plimsoll.source.format.api.ProtobufList;
import dev.plimsoll.text.InputException;
import dev.plimsoll.text.Words;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.function.Function;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;

/**
 * Sends every request of one context: signs it, keeps it to its deadline and size, waits as long as
 * a 429 asks, and signs in again after a 401. Thread-safe; an interrupt ends a request.
 */
public final class ApiClient implements AutoCloseable {
  private static final int MAX_ERROR_BYTES = 8192;

  private static final HttpSender.Hints API_SERVER_HINTS =
      new HttpSender.Hints(
          "the kubeconfig's certificate-authority, or the system's where there is none",
          "; set tls-server-name to one that it has",
          "");
  private static final HttpSender.Hints KUBELET_HINTS =
      new HttpSender.Hints("a trusted authority; name the right one with --kubelet-ca", "", "");

  private final Login login;
  private final ServerClock clock = new ServerClock();
  private final HttpSender sender;
  private @Nullable Connections connections;
  private volatile long pausedUntil = System.nanoTime();
  private volatile long lastBytes = System.nanoTime();

  public ApiClient(Login login) {
    this.login = login;
    this.sender = new HttpSender(login.secrets());
  }

  public Login login() {
    return login;
  }

  public RequestLimits limits() {
    return login.settings().limits();
  }

  public ReadScope scope() {
    return login.settings().scope();
  }

  public ServerClock clock() {
    return clock;
  }

  /** Whether any byte has come from the API server since a {@link System#nanoTime}. */
  public boolean heardSince(long time) {
    return lastBytes - time > 0;
  }

  /** The server, and any proxy, as the subject of a message. */
  public String where() {
    return login.target() == null ? "the API server" : "the API server at " + address();
  }

  /** The server's URL, and any proxy; empty before the kubeconfig has been read. */
  public String address() {
    Kubeconfig.Target target = login.target();
    if (target == null) {
      return "";
    }
    try {
      ProxyServer proxy = target.server().proxies().choose(target.server().url());
      return target.server() + (proxy == null ? "" : " through the proxy " + proxy);
    } catch (InputException reportedWhenConnecting) {
      return target.server().address();
    }
  }

  public <T> Reply<T> json(ApiRequest query, Function<JsonParser, T> reader)
      throws InterruptedException {
    return send(query, in -> Json.read(in, reader));
  }

  /**
   * Sends a request and reads its reply.
   *
   * @throws HttpFailure for every way in which a request can fail
   */
  public <T> Reply<T> send(ApiRequest query, BodyReader<T> reader) throws InterruptedException {
    return send(query, reader, reader);
  }

  /** The same, with a second reader for a reply whose content type is protobuf. */
  public <T> Reply<T> send(ApiRequest query, BodyReader<T> reader, BodyReader<T> protobuf)
      throws InterruptedException {
    return signed(
        query,
        response -> {
          InputStream body = body(query, response);
          if (!response.isSuccessful()) {
            throw failure(query, response, body.readNBytes(MAX_ERROR_BYTES));
          }
          String type = requireNonNullElse(response.header("Content-Type"), "");
          if (type.contains("html")) {
            throw unusable("it is an HTML page");
          }
          Instant date = HttpSender.time(response, "Date");
          try {
            return new Reply<>(
                (type.startsWith(ProtobufList.MEDIA_TYPE) ? protobuf : reader).read(body),
                date != null ? date : clock.now());
          } catch (FormatException broken) {
            throw unusable(String.valueOf(broken.getMessage()));
          }
        });
  }

  /**
   * Sends a request to a service. The reader gets the service's replies whatever their status, and
   * the API server's own but for a 401 or a 429.
   */
  <T> T relay(ApiRequest query, Endpoint.ReplyHandler<T> reader) throws InterruptedException {
    return signed(
        query,
        response -> {
          InputStream body = body(query, response);
          if (response.code() == 401 || response.code() == 429) {
            byte[] error = body.readNBytes(MAX_ERROR_BYTES);
            if (ErrorReplies.fromApiServer(response, new String(error, StandardCharsets.UTF_8))) {
              throw failure(query, response, error);
            }
            body = new ByteArrayInputStream(error);
          }
          return reader.read(
              new Endpoint.Reply(response.code(), HttpSender.retryAfter(response), body));
        });
  }

  /** Ends every request and connection. Later requests start afresh. */
  @Override
  public synchronized void close() {
    sender.cancelAll();
    if (connections != null) {
      connections.dropIdle();
    }
    connections = null;
  }

  private void awaitPause() throws InterruptedException {
    Duration left = Duration.ofNanos(pausedUntil - System.nanoTime());
    if (left.compareTo(Backoff.LONGEST_RETRY_WAIT) > 0) {
      throw new HttpFailure(
          Kind.THROTTLED,
          "it is overloaded (HTTP 429), and asked for a pause of " + Words.duration(left),
          left);
    }
    if (left.isPositive()) {
      Thread.sleep(left);
    }
  }

  private <T> T signed(ApiRequest query, HttpSender.ResponseReader<T> reader)
      throws InterruptedException {
    return limits()
        .backoff()
        .retry(
            ApiClient::askedToWait,
            () -> {
              for (boolean signedInAgain = false; ; signedInAgain = true) {
                awaitPause();
                Login.Session session = login.session();
                try {
                  return exchange(session, query, reader);
                } catch (HttpFailure failure) {
                  if (!failure.is(Kind.UNAUTHORIZED)) {
                    throw failure;
                  }
                  if (signedInAgain) {
                    throw login.rejectedAgain(session);
                  }
                  login.rejected(session);
                }
              }
            });
  }

  private static boolean askedToWait(HttpFailure failure) {
    return failure.is(Kind.THROTTLED)
        || (failure.is(Kind.SERVER) && failure.retryAfter().isPositive());
  }

  private boolean direct(ApiRequest query) {
    return query.kubelet() != null && scope().kubeletDirect();
  }

  private InputStream body(ApiRequest query, Response response) throws IOException {
    // Through the proxy too, the Date of a kubelet's reply is the node's.
    Instant date = query.kubelet() == null ? HttpSender.time(response, "Date") : null;
    if (date != null) {
      clock.heard(date);
    }
    return LimitedBody.of(
        response.body().byteStream(),
        query.maxBytes(),
        direct(query) ? () -> {} : () -> lastBytes = System.nanoTime());
  }

  /** Only the API server's own 401 rejects the credential, and only its own 429 pauses us. */
  private HttpFailure failure(ApiRequest query, Response response, byte[] body) {
    String text = new String(body, StandardCharsets.UTF_8);
    boolean fromApiServer =
        query.kubelet() == null || (!direct(query) && ErrorReplies.fromApiServer(response, text));
    if (fromApiServer && response.code() == 401) {
      return new HttpFailure(Kind.UNAUTHORIZED, "HTTP 401");
    }
    HttpFailure failure =
        ErrorReplies.of(
            response, text, query, query.kubelet() != null && !direct(query), login.secrets());
    if (fromApiServer && failure.is(Kind.THROTTLED)) {
      pausedUntil = Math.max(pausedUntil, System.nanoTime() + failure.retryAfter().toNanos());
    }
    return failure;
  }

  private HttpFailure unusable(String why) {
    return new HttpFailure(Kind.BROKEN, "the reply is unusable, as " + login.secrets().quote(why));
  }

  private <T> T exchange(
      Login.Session session, ApiRequest query, HttpSender.ResponseReader<T> reader)
      throws InterruptedException {
    boolean direct = direct(query);
    Server server = session.target().server();
    Node node = query.kubelet();
    HttpUrl url =
        node != null && direct
            ? kubeletUrl(node, query)
            : HttpUrl.get(
                server.address()
                    + (node == null
                        ? ""
                        : "/api/v1/nodes/" + ApiRequest.escape(node.name()) + "/proxy")
                    + query.path());
    Request.Builder request =
        new Request.Builder()
            .url(url)
            .headers(session.target().user().impersonation())
            .header(
                "Accept",
                (query.purpose() == ApiRequest.Plain.PROTOBUF_LIST
                        ? ProtobufList.MEDIA_TYPE + ", "
                        : "")
                    + "application/json, */*");
    if (!session.credential().authorization().isEmpty()) {
      request.header("Authorization", session.credential().authorization());
    }
    // Otherwise OkHttp asks for gzip, which would hold a watch's events back in a buffer.
    if (query.purpose() == ApiRequest.Plain.WATCH || !server.compress()) {
      request.header("Accept-Encoding", "identity");
    }
    if (query.purpose() instanceof ApiRequest.ToService(Map<String, String> headers)) {
      headers.forEach(request::header);
    }
    if (query.purpose() instanceof ApiRequest.SelfReview(String json)) {
      request.post(
          RequestBody.create(
              json.getBytes(StandardCharsets.UTF_8), MediaType.get("application/json")));
    }
    OkHttpClient client;
    try {
      client =
          node != null && direct
              ? connections(session).kubelet(url, node.name())
              : connections(session).api();
    } catch (InputException unusable) {
      throw new HttpFailure(Kind.SETUP, String.valueOf(unusable.getMessage()));
    }
    return sender.send(
        client, request, query.deadline(), direct ? KUBELET_HINTS : API_SERVER_HINTS, reader);
  }

  private static HttpUrl kubeletUrl(Node node, ApiRequest query) {
    Node.Endpoint endpoint = node.kubelet();
    try {
      if (endpoint != null) {
        HttpUrl root =
            new HttpUrl.Builder()
                .scheme("https")
                .host(endpoint.host())
                .port(endpoint.port())
                .build();
        return requireNonNull(root.resolve(query.path()));
      }
    } catch (IllegalArgumentException malformed) {
      // Reported below, like a missing one.
    }
    throw new HttpFailure(Kind.CONNECTION, "the Node gives no usable address for its kubelet");
  }

  private synchronized Connections connections(Login.Session session) {
    if (connections == null || !connections.serves(session)) {
      if (connections != null) {
        connections.dropIdle();
      }
      connections =
          new Connections(session.target().server(), session.credential(), login.settings());
    }
    return connections;
  }

  /** Turns a reply's bytes into a value. */
  @FunctionalInterface
  public interface BodyReader<T> {
    T read(InputStream in) throws IOException;
  }

  /** A value, and its server's time. */
  public record Reply<T>(T value, @Nullable Instant time) {}
}
