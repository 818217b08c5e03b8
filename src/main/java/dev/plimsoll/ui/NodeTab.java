package dev.plimsoll.ui;

import dev.plimsoll.flags.Analysis;
import dev.plimsoll.flags.NodeResult;
import javafx.scene.layout.Region;

/** A tab of the node panel. It is told of changes only while it is the one on screen. */
public interface NodeTab {
  String title();

  Region view();

  /** Called again on each refresh: keep scroll position, selection and what the user has typed. */
  void show(NodeResult node, Analysis all);
}
