package dev.plimsoll.cli;

import dev.plimsoll.view.Grouping;
import dev.plimsoll.view.NodeOrder;
import dev.plimsoll.view.ViewOptions;
import picocli.CommandLine.Option;

/** A mixin for the order and grouping of nodes. */
final class ViewChoices {
  @Option(
      names = "--sort",
      paramLabel = "ORDER",
      description = "worst (default), name, headroom, requests, usage or capacity.")
  private NodeOrder order = NodeOrder.WORST;

  @Option(
      names = "--group",
      paramLabel = "BY",
      description = "pool, zone, type or any label's key.")
  private String grouping = Grouping.NONE.key();

  ViewOptions options() {
    return ViewOptions.DEFAULT.withOrder(order).withGrouping(new Grouping(grouping));
  }
}
