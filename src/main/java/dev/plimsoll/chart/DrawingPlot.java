package dev.plimsoll.chart;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.AffineTransform;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.plot.Plot;
import org.jfree.chart.plot.PlotRenderingInfo;
import org.jfree.chart.plot.PlotState;
import org.jfree.chart.ui.RectangleInsets;
import org.jspecify.annotations.Nullable;

/**
 * The plot behind the bars. JFreeChart's category plots cannot give each row its own axis, marks
 * and overlays, so this one paints a {@link Drawing} and leaves rendering and tooltips to the
 * chart.
 */
final class DrawingPlot extends Plot {
  private static final long serialVersionUID = 1;

  private static final Font UNUSED_FONT = Typeface.plain(1);
  private static final Color UNUSED_PAINT = new Color(1, 2, 3, 4);

  private final transient Drawing drawing;
  private final transient Palette palette;

  private DrawingPlot(Drawing drawing, Palette palette) {
    this.drawing = drawing;
    this.palette = palette;
  }

  static JFreeChart chart(Drawing drawing, Palette palette) {
    JFreeChart chart =
        new JFreeChart(null, Typeface.TITLE, new DrawingPlot(drawing, palette), false);
    chart.setBackgroundPaint(null);
    chart.setPadding(RectangleInsets.ZERO_INSETS);
    chart
        .getRenderingHints()
        .put(RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
    chart.setTextAntiAlias(true);
    return chart;
  }

  @Override
  public String getPlotType() {
    return "Node memory";
  }

  @Override
  public void draw(
      Graphics2D graphics,
      Rectangle2D area,
      @Nullable Point2D anchor,
      @Nullable PlotState parent,
      @Nullable PlotRenderingInfo info) {
    // FXGraphics2D skips a setting that equals its last one, which the canvas has since forgotten.
    graphics.setFont(UNUSED_FONT);
    graphics.setPaint(UNUSED_PAINT);
    graphics.setStroke(new BasicStroke(0));
    AffineTransform saved = graphics.getTransform();
    graphics.translate(area.getX(), area.getY());
    drawing.draw(
        new Pen(graphics, palette, info == null ? null : info.getOwner().getEntityCollection()));
    graphics.setTransform(saved);
  }
}
