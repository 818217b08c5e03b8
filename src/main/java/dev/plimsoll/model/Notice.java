package dev.plimsoll.model;

/** Something that the user should know about the input itself: a file read, skipped or broken. */
public record Notice(Level level, String text) {
  /** Warnings are shown unasked; the rest on request. */
  public enum Level {
    READ,
    SKIPPED,
    WARNING
  }
}
