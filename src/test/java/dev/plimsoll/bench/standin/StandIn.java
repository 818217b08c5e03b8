package dev.plimsoll.bench.standin;

import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import okhttp3.tls.HandshakeCertificates;
import okhttp3.tls.HeldCertificate;
import org.jspecify.annotations.Nullable;

/**
 * Serves a {@link Crowd} on loopback as an API server would: TLS, paged lists, gzip for large ones,
 * watches and the kubelet proxy.
 */
public final class StandIn implements AutoCloseable {
  private static final Pattern LIST =
      Pattern.compile("/api/v1(?:/namespaces/default)?/(nodes|pods|events)");
  private static final Pattern NODE = Pattern.compile("/api/v1/nodes/crowd-(\\d+)");
  private static final Pattern KUBELET = Pattern.compile("/api/v1/nodes/crowd-(\\d+)/proxy/(.*)");

  /** The size from which kube-apiserver compresses a reply. */
  private static final int GZIP_FROM = 128 << 10;

  private final Traffic traffic = new Traffic();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final ScheduledExecutorService churn = Executors.newSingleThreadScheduledExecutor();
  private final Crowd crowd;
  private final HttpsServer server;
  private final Path kubeconfig;

  /** Starts serving, and writes its kubeconfig into the folder. */
  public StandIn(Crowd crowd, int podsReplacedEachSecond, Path folder) throws IOException {
    this.crowd = crowd;
    System.setProperty("sun.net.httpserver.nodelay", "true");
    HeldCertificate authority =
        new HeldCertificate.Builder().rsa2048().certificateAuthority(0).build();
    HeldCertificate serving =
        new HeldCertificate.Builder()
            .rsa2048()
            .addSubjectAlternativeName("127.0.0.1")
            .signedBy(authority)
            .build();
    HeldCertificate user = new HeldCertificate.Builder().ecdsa256().signedBy(authority).build();
    server = HttpsServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 256);
    server.setHttpsConfigurator(askingForCertificates(serving, authority));
    server.setExecutor(threads);
    server.createContext("/", this::answer);
    kubeconfig =
        Files.writeString(
            Files.createDirectories(folder).resolve("kubeconfig-" + server.getAddress().getPort()),
            """
            current-context: stand-in
            contexts: [{name: stand-in, context: {cluster: stand-in, user: anyone}}]
            users: [{name: anyone, user: {client-certificate-data: %s, client-key-data: %s}}]
            clusters:
            - name: stand-in
              cluster:
                server: https://127.0.0.1:%d
                certificate-authority-data: %s
            """
                .formatted(
                    base64(user.certificatePem()),
                    base64(user.privateKeyPkcs8Pem()),
                    server.getAddress().getPort(),
                    base64(authority.certificatePem())));
    server.start();
    if (podsReplacedEachSecond > 0) {
      var _ =
          churn.scheduleAtFixedRate(
              crowd::replacePod, 0, 1_000_000 / podsReplacedEachSecond, TimeUnit.MICROSECONDS);
    }
  }

  /** Serves until it is stopped. Its arguments: NODES PENDING CHURN FOLDER. */
  public static void main(String[] args) throws Exception {
    IO.println(
        new StandIn(
                new Crowd(Integer.parseInt(args[0]), Integer.parseInt(args[1])),
                Integer.parseInt(args[2]),
                Path.of(args[3]))
            .kubeconfig());
  }

  public Path kubeconfig() {
    return kubeconfig;
  }

  public Traffic traffic() {
    return traffic;
  }

  @Override
  public void close() {
    churn.shutdownNow();
    threads.shutdownNow();
    server.stop(0);
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      exchange.getResponseHeaders().set("Content-Type", "application/json");
      String path = exchange.getRequestURI().getPath();
      Matcher kubelet = KUBELET.matcher(path);
      Matcher list = LIST.matcher(path);
      Matcher node = NODE.matcher(path);
      String[] selector = parameter(exchange, "fieldSelector", "").split("=", 2);
      if (kubelet.matches()) {
        traffic.countKubelet(kubelet.group(2));
        send(
            exchange,
            switch (kubelet.group(2)) {
              case "configz" -> crowd.config();
              case "stats/summary" -> crowd.summary(Integer.parseInt(kubelet.group(1)));
              case "metrics/cadvisor" -> crowd.cadvisor(Integer.parseInt(kubelet.group(1)));
              default -> null;
            });
      } else if (node.matches()) {
        traffic.count("get node");
        send(exchange, crowd.node(Integer.parseInt(node.group(1))));
      } else if (path.endsWith("/pods") && selector.length == 2) {
        traffic.count("list pods by " + selector[0]);
        send(exchange, crowd.podsWhere(selector[0], selector[1]));
      } else if (list.matches() && parameter(exchange, "watch", "").equals("true")) {
        watch(exchange, list.group(1));
      } else if (list.matches()) {
        list(exchange, list.group(1));
      } else {
        traffic.count(path);
        send(
            exchange,
            path.equals("/version")
                ? "{\"gitVersion\":\"v1.34.3\"}".getBytes(StandardCharsets.UTF_8)
                : null);
      }
    } catch (InterruptedException closing) {
      Thread.currentThread().interrupt();
    }
  }

  private void list(HttpExchange exchange, String resource) throws IOException {
    String token = parameter(exchange, "continue", "");
    traffic.count((token.isEmpty() ? "list " : "next page of ") + resource);
    byte[] page =
        crowd.list(resource, Integer.parseInt(parameter(exchange, "limit", "1000000")), token);
    if (page.length < GZIP_FROM
        || !"gzip".equals(exchange.getRequestHeaders().getFirst("Accept-Encoding"))) {
      send(exchange, page);
      return;
    }
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream gzip = new FastGzip(packed)) {
      gzip.write(page);
    }
    exchange.getResponseHeaders().set("Content-Encoding", "gzip");
    send(exchange, packed.toByteArray());
  }

  private void watch(HttpExchange exchange, String resource)
      throws IOException, InterruptedException {
    traffic.count("watch " + resource);
    long deadline =
        System.nanoTime()
            + TimeUnit.SECONDS.toNanos(Long.parseLong(parameter(exchange, "timeoutSeconds", "60")));
    int version =
        resource.equals("pods")
            ? Integer.parseInt(parameter(exchange, "resourceVersion", "0"))
            : Integer.MAX_VALUE;
    exchange.sendResponseHeaders(200, 0);
    exchange.getResponseBody().flush();
    for (byte[] event = crowd.eventAfter(version, deadline);
        event != null;
        event = crowd.eventAfter(++version, deadline)) {
      exchange.getResponseBody().write(event);
      exchange.getResponseBody().flush();
    }
  }

  private static void send(HttpExchange exchange, byte @Nullable [] body) throws IOException {
    exchange.sendResponseHeaders(body == null ? 404 : 200, body == null ? -1 : body.length);
    if (body != null) {
      exchange.getResponseBody().write(body);
    }
  }

  private static String parameter(HttpExchange exchange, String name, String byDefault) {
    return Stream.of(requireNonNullElse(exchange.getRequestURI().getQuery(), "").split("&", -1))
        .filter(pair -> pair.startsWith(name + "="))
        .map(pair -> pair.substring(name.length() + 1))
        .findFirst()
        .orElse(byDefault);
  }

  private static HttpsConfigurator askingForCertificates(
      HeldCertificate serving, HeldCertificate authority) {
    SSLContext tls =
        new HandshakeCertificates.Builder()
            .heldCertificate(serving)
            .addTrustedCertificate(authority.certificate())
            .build()
            .sslContext();
    return new HttpsConfigurator(tls) {
      @Override
      public void configure(HttpsParameters connection) {
        SSLParameters parameters = tls.getDefaultSSLParameters();
        parameters.setWantClientAuth(true);
        connection.setSSLParameters(parameters);
      }
    };
  }

  private static String base64(String pem) {
    return Base64.getEncoder().encodeToString(pem.getBytes(StandardCharsets.UTF_8));
  }

  /** Level 1, as kube-apiserver uses. */
  private static final class FastGzip extends GZIPOutputStream {
    FastGzip(OutputStream out) throws IOException {
      super(out, 1 << 16);
      def.setLevel(1);
    }
  }
}
