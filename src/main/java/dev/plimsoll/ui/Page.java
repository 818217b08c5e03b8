package dev.plimsoll.ui;

import javafx.scene.layout.Region;

/** A view of the whole cluster. It is told of changes only while it is the one on screen. */
public interface Page {
  String title();

  Region view();

  void show(Shown shown);

  /** The source has changed, and nothing of the old one may stay on screen. */
  default void clear() {}

  /** Whether the page has something to say before, or without, any data. */
  default boolean worksWithoutData() {
    return false;
  }
}
