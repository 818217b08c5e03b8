package dev.plimsoll.chart;

import java.awt.geom.Rectangle2D;
import java.util.List;

/** The history charts of several nodes, one under the other. */
public final class HistorySheet {
  private HistorySheet() {}

  /** {@code footnote} may be empty. */
  public static Picture of(List<Picture> charts, String title, String footnote, Palette palette) {
    Sheet sheet = new Sheet(HistoryChart.WIDTH);
    for (Picture each : charts) {
      sheet.add(
          each.height(),
          (pen, top) ->
              each.chart()
                  .draw(
                      pen.graphics(), new Rectangle2D.Double(0, top, each.width(), each.height())));
    }
    if (!footnote.isEmpty()) {
      sheet.text(footnote, 0, Typeface.BODY_BOLD, Ink.AMBER).space(12);
    }
    return sheet.picture(title, palette);
  }
}
