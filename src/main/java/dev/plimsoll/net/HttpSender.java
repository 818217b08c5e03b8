package dev.plimsoll.net;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.plimsoll.net.HttpFailure.Kind;
import dev.plimsoll.text.Words;
import java.io.EOFException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateExpiredException;
import java.security.cert.CertificateNotYetValidException;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLPeerUnverifiedException;
import okhttp3.Call;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/**
 * Sends requests within a deadline, and puts network failures into words that name the cause.
 * Thread-safe; interrupting a virtual thread ends its request.
 */
public final class HttpSender {
  private static final Duration LONGEST_RETRY_AFTER = Duration.ofHours(1);

  private final Set<Call> calls = ConcurrentHashMap.newKeySet();
  private final Secrets secrets;

  public HttpSender(Secrets secrets) {
    this.secrets = secrets;
  }

  /**
   * Gives the reader the response, whatever its status. The deadline covers the body too.
   *
   * @throws HttpFailure if no whole response comes
   */
  public <T extends @Nullable Object> T send(
      OkHttpClient client,
      Request.Builder request,
      Duration deadline,
      Hints hints,
      ResponseReader<T> reader)
      throws InterruptedException {
    Call call = client.newCall(request.header("User-Agent", "plimsoll").build());
    call.timeout().timeout(deadline.toMillis(), TimeUnit.MILLISECONDS);
    long started = System.nanoTime();
    calls.add(call);
    try (Response response = call.execute()) {
      return reader.read(response);
    } catch (IOException | UncheckedIOException failure) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      Throwable cause =
          failure instanceof UncheckedIOException ? requireNonNull(failure.getCause()) : failure;
      if (System.nanoTime() - started >= deadline.toNanos()) {
        throw new HttpFailure(
            Kind.TIMEOUT, "no complete answer within " + Words.duration(deadline.plusMillis(999)));
      }
      throw cause instanceof InterruptedIOException
          ? new HttpFailure(Kind.TIMEOUT, "the connection timed out")
          : new HttpFailure(Kind.CONNECTION, describe(cause, hints));
    } finally {
      calls.remove(call);
    }
  }

  /** Ends every request that is under way. */
  public void cancelAll() {
    calls.forEach(Call::cancel);
  }

  /**
   * The time in a header; null if it holds none. OkHttp's parser is set up anew on each thread, and
   * each request here has its own.
   */
  public static @Nullable Instant time(Response response, String header) {
    try {
      return DateTimeFormatter.RFC_1123_DATE_TIME.parse(
          requireNonNullElse(response.header(header), ""), Instant::from);
    } catch (DateTimeParseException none) {
      return null;
    }
  }

  /** The wait that a response asks for; zero if none. */
  public static Duration retryAfter(Response response) {
    String text = requireNonNullElse(response.header("Retry-After"), "").strip();
    Instant until = time(response, "Retry-After");
    Instant now = time(response, "Date");
    long seconds =
        text.matches("\\d{1,9}")
            ? Long.parseLong(text)
            : until != null && now != null ? Duration.between(now, until).toSeconds() : 0;
    return Duration.ofSeconds(Math.clamp(seconds, 0, LONGEST_RETRY_AFTER.toSeconds()));
  }

  private String describe(Throwable failure, Hints hints) {
    if (causedBy(failure, CertificateExpiredException.class)
        || causedBy(failure, CertificateNotYetValidException.class)) {
      return "its certificate has expired or is not yet valid by this machine's clock";
    }
    if (causedBy(failure, CertificateException.class)) {
      return "its certificate is not signed by " + hints.authority();
    }
    String said =
        secrets.quote(requireNonNullElse(failure.getMessage(), failure.getClass().getSimpleName()));
    return switch (failure) {
      case SSLPeerUnverifiedException _ ->
          "its certificate is for another name" + hints.wrongName();
      case SSLException _ ->
          "TLS failed ("
              + said
              + ")"
              + (said.contains("unrecognized") ? "; check whether it speaks plain http://" : "");
      case UnknownHostException _ -> "the host name is not known; check the VPN and DNS";
      case ConnectException _ ->
          failure.getCause() == null
                  || String.valueOf(failure.getCause().getMessage()).contains("refused")
              ? "connection refused" + hints.refused()
              : secrets.quote(String.valueOf(failure.getCause().getMessage()));
      case EOFException _ -> "the reply was cut off";
      default -> said.contains("unexpected end of stream") ? "the reply was cut off" : said;
    };
  }

  private static boolean causedBy(@Nullable Throwable failure, Class<? extends Throwable> type) {
    return failure != null && (type.isInstance(failure) || causedBy(failure.getCause(), type));
  }

  /** The ends of the messages whose remedy differs from one kind of server to another. */
  public record Hints(String authority, String wrongName, String refused) {}

  /** Turns a response into a value. */
  @FunctionalInterface
  public interface ResponseReader<T extends @Nullable Object> {
    T read(Response response) throws IOException;
  }
}
