package dev.plimsoll.chart;

/** The looks. Each has a stylesheet in {@code themes/} that holds its palette. */
public enum Theme {
  LIGHT("light", "Light"),
  DARK("dark", "Dark"),
  HIGH_CONTRAST("high-contrast", "High contrast");

  private final String id;
  private final String label;

  Theme(String id, String label) {
    this.id = id;
    this.label = label;
  }

  public String label() {
    return label;
  }

  /** The stylesheet's path on the class path. */
  public String resource() {
    return "/dev/plimsoll/themes/" + id + ".css";
  }

  @Override
  public String toString() {
    return id;
  }
}
