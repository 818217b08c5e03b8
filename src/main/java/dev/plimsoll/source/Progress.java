package dev.plimsoll.source;

/** Told how a slow read is going. It may be called from any thread. */
@FunctionalInterface
public interface Progress {
  Progress NONE = (_, _) -> {};

  /** {@code fraction} runs from 0 to 1, and is negative where the total is not known. */
  void update(String doing, double fraction);
}
