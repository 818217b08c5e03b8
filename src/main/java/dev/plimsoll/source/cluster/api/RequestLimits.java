package dev.plimsoll.source.cluster.api;

import static java.util.Objects.requireNonNullElse;

import dev.plimsoll.net.Backoff;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The rate, concurrency and timeouts of requests to a cluster. A null takes the default.
 *
 * @param rate kubelet requests a second
 * @param concurrency kubelet requests at once
 * @param requestTimeout the limit of any one request but a watch
 * @param healthCheck how often the API server is checked for life; back-off starts at a fifth of it
 * @param watch how long one watch lasts before it is renewed, which is what exposes a dead one
 */
public record RequestLimits(
    @Nullable Double rate,
    @Nullable Integer concurrency,
    @Nullable Duration requestTimeout,
    Duration healthCheck,
    Duration watch) {
  public static final int POLLING_RATE = 50;
  public static final int FIRST_PASS_RATE = 200;
  public static final int ONE_OFF_RATE = 1000;
  public static final int POLLING_CONCURRENCY = 16;
  public static final int ONE_OFF_CONCURRENCY = 32;
  public static final Duration INTERVAL = Duration.ofSeconds(15);
  public static final RequestLimits DEFAULT = of(null, null, null);

  /** How long a kubelet's config, or a 403, stands before it is asked for again. */
  public static final Duration RECHECK = Duration.ofMinutes(5);

  public static RequestLimits of(
      @Nullable Double rate, @Nullable Integer concurrency, @Nullable Duration requestTimeout) {
    return new RequestLimits(
        rate, concurrency, requestTimeout, Duration.ofSeconds(5), Duration.ofSeconds(45));
  }

  public double rateOr(int byDefault) {
    return rate == null ? byDefault : rate;
  }

  public int concurrencyOr(int byDefault) {
    return concurrency == null ? byDefault : concurrency;
  }

  /** The limit of a small request, such as one to a kubelet. */
  public Duration deadline() {
    return requireNonNullElse(requestTimeout, Duration.ofSeconds(15));
  }

  /** The limit of one page of a list. */
  public Duration pageDeadline() {
    return requireNonNullElse(requestTimeout, Duration.ofSeconds(90));
  }

  public Backoff backoff() {
    return new Backoff(Duration.ofNanos(healthCheck.toNanos() / 5));
  }
}
