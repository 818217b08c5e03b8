package dev.plimsoll.view;

/** What the length of a bar stands for. */
public enum Scale {
  /** Every node's capacity is the full width. */
  PERCENT("% of node"),
  /** The largest capacity in the list is the full width. */
  ABSOLUTE("absolute");

  private final String label;

  Scale(String label) {
    this.label = label;
  }

  public String label() {
    return label;
  }
}
