package dev.plimsoll.model;

/**
 * What a snapshot is of.
 *
 * @param name the context, or the names of the files
 */
public record Subject(Kind kind, String name) {
  /** The kinds of source. */
  public enum Kind {
    LIVE,
    /** A live cluster, replayed. */
    RECORDING,
    FILES,
    PROMETHEUS,
    DEMO
  }
}
