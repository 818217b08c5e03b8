package dev.plimsoll.ui;

import dev.plimsoll.chart.NodeChart;
import dev.plimsoll.chart.Palette;
import dev.plimsoll.chart.Picture;
import dev.plimsoll.view.Listing;
import java.util.function.BiFunction;
import javafx.scene.layout.Region;

/** A view of the whole cluster. It is told of changes only while it is the one on screen. */
public interface Page {
  String title();

  Region view();

  void show(Shown shown);

  /** The source has changed, and nothing of the old one may stay on screen. */
  default void clear() {}

  /** How the page is exported. It is asked on the UI thread, and its answer is run off it. */
  default BiFunction<Listing, Palette, Picture> chart() {
    return NodeChart::of;
  }

  /** Whether the page has something to say before, or without, any data. */
  default boolean worksWithoutData() {
    return false;
  }
}
