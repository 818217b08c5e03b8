package dev.plimsoll.ui.compare;

import dev.plimsoll.flags.Finding;
import dev.plimsoll.model.Words;
import dev.plimsoll.ui.Texts;
import java.util.List;
import java.util.function.Function;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.css.PseudoClass;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import org.jspecify.annotations.Nullable;

/** The differences, one to a row, node by node. */
final class ChangeTable extends TableView<Line> {
  private static final PseudoClass FIRST = PseudoClass.getPseudoClass("first");

  ChangeTable() {
    setId("changes");
    setAccessibleText("What changed");
    getStyleClass().addAll("dense", "change-table");
    setColumnResizePolicy(CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
    column("Node", 130, "change-node", Line::where);
    column("Topic", 135, "change-topic", Line::topic);
    column("What", 265, "change-what", line -> line.difference.what());
    column("Before", 100, "change-figure", line -> line.difference.before());
    column("After", 100, "change-figure", line -> line.difference.after());
    column("Change", 300, "change-note", line -> line.difference.change());
    setRowFactory(
        _ -> {
          TableRow<Line> row = new TableRow<>();
          row.itemProperty()
              .subscribe(line -> row.pseudoClassStateChanged(FIRST, line != null && line.first));
          return row;
        });
  }

  /** Keeps the selection on the same difference, or else on the same node. */
  void show(List<Line> lines) {
    Line selected = getSelectionModel().getSelectedItem();
    getItems().setAll(lines);
    int at = selected == null ? -1 : lines.stream().map(Line::key).toList().indexOf(selected.key());
    if (at < 0 && selected != null) {
      at = lines.stream().map(Line::where).toList().indexOf(selected.where());
    }
    getSelectionModel().clearAndSelect(Math.max(0, at));
  }

  private void column(String title, double width, String style, Function<Line, String> text) {
    TableColumn<Line, Line> column = new TableColumn<>(title);
    column.setPrefWidth(width);
    column.setSortable(false);

    column.getStyleClass().add(style);
    column.setCellValueFactory(cell -> new ReadOnlyObjectWrapper<>(cell.getValue()));
    column.setCellFactory(_ -> new TextCell(text, style.equals("change-note")));
    getColumns().add(column);
  }

  private static final class TextCell extends TableCell<Line, Line> {
    private static final int LONG = 16;

    private final Function<Line, String> text;
    private final boolean signed;

    TextCell(Function<Line, String> text, boolean signed) {
      this.text = text;
      this.signed = signed;
    }

    @Override
    protected void updateItem(@Nullable Line line, boolean empty) {
      super.updateItem(line, empty);
      String words = empty || line == null ? "" : Words.printable(text.apply(line));
      Finding raised = line == null || line.flag == null ? null : line.flag.after();
      setText(words);
      setTooltip(words.length() > LONG ? Texts.tooltip(words) : null);
      setGraphic(signed && raised != null ? Texts.sign(raised.severity()) : null);
    }
  }
}
