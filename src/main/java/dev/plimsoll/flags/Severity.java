package dev.plimsoll.flags;

import java.util.Locale;

/** How serious a flag is, worst first. */
public enum Severity {
  /** The cluster's figures contradict each other, or harm is under way. */
  RED,
  /** A setting or trend that leads to incidents. */
  AMBER,
  /** Worth knowing, or looks wrong and is not. */
  NOTE;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
