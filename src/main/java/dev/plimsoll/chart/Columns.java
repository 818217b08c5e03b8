package dev.plimsoll.chart;

import dev.plimsoll.view.Listing;
import dev.plimsoll.view.Scale;
import dev.plimsoll.view.ViewOptions;

/**
 * Where the parts of a row stand, in pixels from the left. One instance serves a whole list, so
 * that its bars line up.
 *
 * @param nameEnd where name and capacity end
 * @param side where limits and swap start
 * @param flags where flags start
 * @param axis the bytes that the full bar stands for; 0 where each node fills it
 * @param complete whether rows grow to hold every flag and the whole name, as in exports
 */
public record Columns(
    double width,
    double nameEnd,
    double barStart,
    double barEnd,
    double side,
    double flags,
    long axis,
    boolean compact,
    boolean complete) {
  public static final double MARGIN = 20;

  static final double CAPACITY_WIDTH = 62;
  static final double OVERFLOW = 16;

  private static final double SIDE_WIDTH = 168;
  private static final double LANE_LABEL = 66;
  private static final double WIDEST_NAME = 520;

  /** For the window, where a long name is shortened so that the bars keep their room. */
  public static Columns onScreen(Listing listing, double width) {
    return of(
        listing, width, Math.min(nameWidth(listing), width * (width < 1300 ? 0.2 : 0.27)), false);
  }

  /** For an export, which is made as wide as its names need. */
  public static Columns forExport(Listing listing) {
    double name = Math.min(nameWidth(listing), WIDEST_NAME);
    return of(listing, Math.ceil(1290 + name), name, true);
  }

  /** The bars, their labels and swap alone, for a node shown outside the list. */
  public static Columns barsOnly(double width) {
    double side = width - SIDE_WIDTH;
    return new Columns(
        width,
        0,
        LANE_LABEL,
        Math.max(LANE_LABEL + 1, side - 2 * OVERFLOW),
        side,
        width,
        0,
        false,
        false);
  }

  private static double nameWidth(Listing listing) {
    return Math.max(
        150,
        Math.ceil(Typeface.width(Typeface.BODY_BOLD, listing.longestName()) * 1.06)
            + CAPACITY_WIDTH);
  }

  private static Columns of(Listing listing, double width, double name, boolean complete) {
    ViewOptions options = listing.options();
    double flags = Math.rint(width - MARGIN - Math.clamp(width * 0.26, 220, 440));
    double side = flags - (options.compact() ? 76 : SIDE_WIDTH);
    double start = Math.rint(MARGIN + name + (options.compact() ? 14 : LANE_LABEL));
    return new Columns(
        width,
        MARGIN + name,
        start,
        Math.max(start + 1, side - 2 * OVERFLOW),
        side,
        flags,
        options.scale() == Scale.ABSOLUTE ? listing.largest() : 0,
        options.compact(),
        complete);
  }

  public double rowHeight() {
    return compact ? 20 : 64;
  }

  /** Where a bar of this many bytes ends. One byte stands for a capacity that is unknown. */
  double end(long length) {
    return axis == 0 || length == 1
        ? barEnd
        : barStart + Math.max(2, (barEnd - barStart) * length / axis);
  }
}
