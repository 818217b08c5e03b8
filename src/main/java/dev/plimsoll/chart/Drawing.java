package dev.plimsoll.chart;

import org.jfree.chart.JFreeChart;

/** Something drawn at a known size, from the origin. */
@FunctionalInterface
public interface Drawing {
  void draw(Pen pen);

  /** This drawing as a chart with no title, legend or padding of JFreeChart's own. */
  default JFreeChart chart(Palette palette) {
    return DrawingPlot.chart(this, palette);
  }
}
