package dev.plimsoll.source;

import dev.plimsoll.model.Snapshot;
import dev.plimsoll.model.Subject;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;

/** A cluster over time: the window's rolling history, a recording, or a range of Prometheus. */
public interface History {
  Subject subject();

  /** The moments that were observed, oldest first. A long step between two of them is a gap. */
  List<Instant> times();

  /**
   * The cluster at the last observed moment that is not after the given one. It may do I/O.
   *
   * @throws InputException if that is before the first moment, or cannot be read
   */
  Snapshot at(Instant time);

  /** Every observed moment of a range, ends included, oldest first. */
  default void replay(Instant from, Instant to, Consumer<Snapshot> sink) {
    for (Instant time : times()) {
      if (!time.isBefore(from) && !time.isAfter(to)) {
        sink.accept(at(time));
      }
    }
  }

  /** This history with the pods of one node, for sources that leave pod detail out until asked. */
  default History withPodsOf(String node) {
    return this;
  }
}
