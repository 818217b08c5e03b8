package dev.plimsoll.pipeline;

import java.time.Duration;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The controls of a source that is being followed. Every method returns at once. */
public interface Monitor extends AutoCloseable {
  /** Reads everything again now, and retries whatever had failed. */
  void refresh();

  default void pause(boolean paused) {}

  /** How often each kubelet's Summary is read. */
  default void interval(Duration interval) {}

  /** The node whose detail is wanted, and the nodes in view, which are read first. */
  default void focus(@Nullable String selected, Set<String> inView) {}

  /** The window has drawn its first result, so the reads that waited for that may start. */
  default void drawn() {}

  @Override
  void close();
}
