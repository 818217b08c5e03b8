package dev.plimsoll.view;

/** What a stretch of a bar stands for. */
public enum Fill {
  REQUESTS("Requests"),
  UNREQUESTED("Unrequested"),
  HUGEPAGES("Huge pages"),
  EVICTION_BUFFER("Eviction buffer"),
  SYSTEM_RESERVED("System-reserved"),
  KUBE_RESERVED("Kube-reserved"),
  RESERVED("Reserved (split unknown)"),
  PODS("Pods' working set"),
  SYSTEM("System working set"),
  WORKING_SET("Working set (split unknown)"),
  AVAILABLE("Available"),
  SWAP("Swap used"),
  UNKNOWN("Unknown"),
  /** A figure that cannot be true. */
  IMPOSSIBLE("Cannot be true"),
  /** Harm that is under way. */
  ALARM("Red flag"),
  /** A reservation that is a hard cap. */
  CAP("Hard cap");

  private final String label;

  Fill(String label) {
    this.label = label;
  }

  public String label() {
    return label;
  }
}
