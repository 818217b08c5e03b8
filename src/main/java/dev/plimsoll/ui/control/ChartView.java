package dev.plimsoll.ui.control;

import javafx.application.Platform;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.Region;
import org.jfree.chart.ChartRenderingInfo;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.entity.ChartEntity;
import org.jfree.chart.fx.ChartCanvas;
import org.jspecify.annotations.Nullable;

/** A JFreeChart that fills a region, is drawn once per layout pass at most, and has tooltips. */
public class ChartView extends Region {
  private final ChartCanvas canvas = new ChartCanvas(null);

  /** Made when it is first needed: each has a window and a scene, and each row is a chart. */
  private @Nullable Tooltip tooltip;

  private @Nullable Content content;
  private boolean outdated;

  public ChartView() {
    canvas.setManaged(false);
    canvas.setTooltipEnabled(false);
    canvas.setMouseTransparent(true);
    getChildren().add(canvas);
    addEventHandler(MouseEvent.MOUSE_MOVED, this::hover);
    addEventHandler(MouseEvent.MOUSE_EXITED, _ -> hideTooltip());
    addEventHandler(MouseEvent.MOUSE_PRESSED, _ -> hideTooltip());
    addEventHandler(ScrollEvent.SCROLL, _ -> hideTooltip());
  }

  /** Sets what is drawn; null leaves the region blank. */
  public final void show(@Nullable Content next) {
    content = next;
    if (!outdated) {
      outdated = true;
      // A request for layout is lost when it is made during one, as in a list's cell.
      Platform.runLater(this::draw);
    }
    requestLayout();
  }

  /** The tooltip at a point of this region; null where there is none. */
  public final @Nullable String tooltipAt(double x, double y) {
    ChartRenderingInfo info = canvas.getRenderingInfo();
    ChartEntity entity =
        info == null || content == null ? null : info.getEntityCollection().getEntity(x, y);
    return entity == null ? null : entity.getToolTipText();
  }

  @Override
  protected void layoutChildren() {
    draw();
  }

  /** Draws now, if the content or the size has changed. */
  public final void draw() {
    if (canvas.getWidth() != getWidth() || canvas.getHeight() != getHeight()) {
      // The canvas would draw its old chart again for each of the two changes.
      canvas.setChart(null);
      canvas.setWidth(getWidth());
      canvas.setHeight(getHeight());
      outdated = true;
    }
    if (outdated) {
      outdated = false;
      canvas.setChart(content == null ? null : content.chart(getWidth(), getHeight()));
    }
  }

  private void hover(MouseEvent event) {
    String text = tooltipAt(event.getX(), event.getY());
    if (text == null) {
      hideTooltip();
    } else {
      tooltip = tooltip != null ? tooltip : newTooltip();
      tooltip.setText(text);
      tooltip.show(this, event.getScreenX() + 14, event.getScreenY() + 20);
    }
  }

  private Tooltip newTooltip() {
    Tooltip made = Texts.tooltip("");
    made.setConsumeAutoHidingEvents(false);
    made.setHideOnEscape(false);
    // Any key may open a dialog or change what is under the pointer.
    made.addEventFilter(KeyEvent.KEY_PRESSED, _ -> made.hide());
    return made;
  }

  private void hideTooltip() {
    if (tooltip != null) {
      tooltip.hide();
    }
  }

  /** Makes the chart for a size. */
  @FunctionalInterface
  public interface Content {
    JFreeChart chart(double width, double height);
  }
}
