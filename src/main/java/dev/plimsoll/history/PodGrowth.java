package dev.plimsoll.history;

import dev.plimsoll.model.PodName;

/**
 * A pod's working set when it was first and last seen in a range.
 *
 * @param gone whether it had left the node by the end of the range
 */
public record PodGrowth(PodName pod, long first, long last, long request, boolean gone) {
  public long growth() {
    return last - first;
  }
}
