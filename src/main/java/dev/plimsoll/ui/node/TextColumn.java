package dev.plimsoll.ui.node;

import dev.plimsoll.model.Words;
import dev.plimsoll.ui.Texts;
import java.util.function.Function;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.Tooltip;
import org.jspecify.annotations.Nullable;

/** Table columns of text computed from the row, with a tooltip for what does not fit. */
final class TextColumn {
  private TextColumn() {}

  static <R> TableColumn<R, R> of(
      String title, double width, Function<R, String> text, Function<R, String> tip) {
    TableColumn<R, R> column = new TableColumn<>(title);
    column.setPrefWidth(width);
    column.setSortable(false);
    column.setCellValueFactory(cell -> new ReadOnlyObjectWrapper<>(cell.getValue()));
    column.setCellFactory(
        _ ->
            new TableCell<>() {
              private final Tooltip tooltip = Texts.tooltip("");

              @Override
              protected void updateItem(@Nullable R row, boolean empty) {
                super.updateItem(row, empty);
                String more = row == null || empty ? "" : tip.apply(row);
                setText(row == null || empty ? null : Words.printable(text.apply(row)));
                tooltip.setText(Words.printableLines(more));
                setTooltip(more.isEmpty() ? null : tooltip);
              }
            });
    return column;
  }
}
