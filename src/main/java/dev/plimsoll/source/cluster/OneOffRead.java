package dev.plimsoll.source.cluster;

import dev.plimsoll.model.Change;
import dev.plimsoll.model.InputException;
import dev.plimsoll.model.Notice;
import dev.plimsoll.source.Progress;
import org.jspecify.annotations.Nullable;

/** Reads a cluster once, as fast as its pace allows. */
public final class OneOffRead {
  private OneOffRead() {}

  /**
   * Gives the observer every change, and a warning for each thing that could not be read in full.
   *
   * @param onlyNode the one node whose kubelet to read, with its cAdvisor; null for every node
   * @throws InputException if the server, its nodes or its pods cannot be read
   */
  public static void run(
      Login login, @Nullable String onlyNode, Observer observer, Progress progress)
      throws InterruptedException {
    try (ApiClient client = new ApiClient(login)) {
      ClusterReader reader = new ClusterReader(client, observer);
      if (onlyNode != null) {
        reader.kubelets().only(onlyNode);
      }
      progress.update("Connecting", -1);
      try {
        reader.probe();
      } catch (ApiFailure failure) {
        throw new InputException(failure.sentence("Cannot reach " + client.where()));
      }
      reader.readOnce(() -> reader.loading(progress));
      String problem = reader.problem();
      if (problem != null) {
        throw new InputException(problem);
      }
      reader.tick();
      observer.accept(
          reader.remarks(false).stream()
              .<Change>map(
                  remark ->
                      new Change.Noticed(
                          new Notice(
                              Notice.Level.WARNING,
                              remark
                                  + (remark.contains("TLS")
                                      ? " (insecure-skip-tls-verify)."
                                      : ". See plimsoll doctor."))))
              .toList());
    }
  }
}
