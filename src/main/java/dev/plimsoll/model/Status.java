package dev.plimsoll.model;

import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How far one part of a snapshot can be relied on.
 *
 * @param time when it was last read well: the server's time of that reply, never the workstation's
 * @param detail for any state but complete, why, in words for the user
 * @param timeouts how many reads in a row the kubelet left unanswered while the API server answered
 */
public record Status(
    State state, Origin origin, @Nullable Instant time, String detail, int timeouts) {

  public static Status complete(Origin origin, @Nullable Instant time) {
    return new Status(State.COMPLETE, origin, time, "", 0);
  }

  public static Status of(State state, Origin origin, String detail) {
    return new Status(state, origin, null, detail, 0);
  }

  public static Status absent(Origin origin) {
    return of(State.ABSENT, origin, "was not read");
  }

  public boolean isComplete() {
    return state == State.COMPLETE;
  }

  /** A phrase such as "kubelet Summary: forbidden without get nodes/proxy". */
  public String describe() {
    return origin.label()
        + ": "
        + (detail.isEmpty() ? state.name().toLowerCase(Locale.ROOT) : detail);
  }

  /** The states of a part. */
  public enum State {
    /** Not asked for, or not among the files. */
    ABSENT,
    /** Being read. A value beside it is unfinished, or awaits confirmation. */
    LOADING,
    COMPLETE,
    /** Some of it is known to be missing, so sums over it are lower bounds. */
    PARTIAL,
    FORBIDDEN,
    /** The last read failed. A value beside it is the last good one, and stale. */
    FAILED
  }
}
