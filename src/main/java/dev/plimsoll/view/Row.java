package dev.plimsoll.view;

import dev.plimsoll.flags.NodeResult;
import java.util.List;

/** One line of a listing. */
public sealed interface Row {
  /** What identifies the row from one refresh to the next. */
  String key();

  /** A node. */
  record OfNode(NodeResult node) implements Row {
    @Override
    public String key() {
      return node.name();
    }
  }

  /** The heading of a group, with its nodes in order. */
  record OfGroup(String name, List<NodeResult> nodes) implements Row {
    @Override
    public String key() {
      return "group " + name;
    }
  }
}
