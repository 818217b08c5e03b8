package dev.plimsoll.source.cluster;

import java.nio.file.Path;

/** All that the user chooses about reading a live cluster. */
public record ClusterSettings(Access access, Reach reach, Pace pace) {
  /** The current context of one kubeconfig, with every default. */
  public static ClusterSettings of(Path kubeconfig) {
    return new ClusterSettings(Access.of(kubeconfig), Reach.DEFAULT, Pace.DEFAULT);
  }

  public ClusterSettings withContext(String context) {
    return new ClusterSettings(access.withContext(context), reach, pace);
  }

  public ClusterSettings withReach(Reach other) {
    return new ClusterSettings(access, other, pace);
  }

  public ClusterSettings withPace(Pace other) {
    return new ClusterSettings(access, reach, other);
  }
}
