package dev.plimsoll.ui.node;

import dev.plimsoll.model.PodName;
import dev.plimsoll.model.Words;
import dev.plimsoll.ui.TableLayout;
import dev.plimsoll.ui.Texts;
import dev.plimsoll.ui.Workbench;
import dev.plimsoll.ui.node.PodsModel.Row;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.collections.transformation.SortedList;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The node's pods as a table, with the selected one opened beside it. */
final class PodsView extends HBox {
  private final ObservableList<Row> rows = FXCollections.observableArrayList();
  private final TableView<Row> table = new TableView<>();
  private final TextField filter = new TextField();
  private final Label caption = Texts.label("", "muted");
  private final Label empty = Texts.prose("", "muted");
  private final PodDetail detail = new PodDetail(() -> table.getSelectionModel().clearSelection());
  private @Nullable PodsModel model;
  private boolean refilling;

  PodsView(Workbench workbench) {
    super(12);
    SortedList<Row> sorted = new SortedList<>(rows);
    sorted.comparatorProperty().bind(table.comparatorProperty());
    table.setItems(sorted);
    table.setId("pods-table");
    table.getStyleClass().add("node-table");
    table.setAccessibleText("The node's pods");
    table.setFixedCellSize(24);
    table.setPlaceholder(empty);
    table.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
    table.getSelectionModel().selectedItemProperty().subscribe((_, _) -> openSelected());
    for (PodsModel.Column column : PodsModel.COLUMNS) {
      TableColumn<Row, Row> shown =
          TextColumn.of(
              column.title(),
              column.width(),
              column.text(),
              row -> column.numeric() ? column.copied(row) : column.text().apply(row));
      shown.setComparator(column.order());
      shown.setSortable(true);
      if (column.numeric()) {
        shown.getStyleClass().add("number");
      }
      table.getColumns().add(shown);
    }
    table.getColumns().getFirst().getStyleClass().add("name");
    table.setContextMenu(new ContextMenu(Texts.item("Copy selected rows", "", this::copySelected)));
    TableLayout.remember(workbench, table);
    table.addEventHandler(
        KeyEvent.KEY_PRESSED,
        key -> {
          if (key.isShortcutDown() && !key.isShiftDown() && key.getCode() == KeyCode.C) {
            copySelected();
            key.consume();
          }
        });
    filter.setId("pods-filter");
    filter.setPromptText("Filter by name, owner or QoS");
    filter.setAccessibleText("Filter the pods");
    filter.setPrefWidth(230);
    filter.setMinWidth(USE_PREF_SIZE);
    filter.textProperty().subscribe((_, _) -> refill());
    Button copy = Texts.button("Copy table", () -> Texts.copy(PodsModel.copy(table.getItems())));
    copy.setTooltip(Texts.tooltip("Copy the rows shown, tab-separated, with sizes in bytes"));
    HBox tools = new HBox(12, filter, caption, Texts.spacer(), copy);
    tools.setAlignment(Pos.CENTER_LEFT);
    VBox list = new VBox(6, tools, table);
    list.setPrefWidth(0);
    VBox.setVgrow(table, Priority.ALWAYS);
    setHgrow(list, Priority.ALWAYS);
    getChildren().addAll(list, detail);
    Texts.present(detail, false);
  }

  void show(PodsModel next) {
    if (model != null && !model.ledger().name().equals(next.ledger().name())) {
      table.scrollTo(0);
    }
    model = next;
    refill();
  }

  private void copySelected() {
    List<Row> selected = table.getSelectionModel().getSelectedItems();
    Texts.copy(PodsModel.copy(selected.isEmpty() ? table.getItems() : selected));
  }

  private void refill() {
    if (model == null) {
      return;
    }
    // The opened pod is selected last, so that it stays the opened one.
    Set<PodName> selected = new LinkedHashSet<>();
    Row opened = table.getSelectionModel().getSelectedItem();
    table.getSelectionModel().getSelectedItems().stream()
        .filter(row -> !row.equals(opened))
        .forEach(row -> selected.add(row.pod().name()));
    if (opened != null) {
      selected.add(opened.pod().name());
    }
    refilling = true;
    table.getSelectionModel().clearSelection();
    rows.setAll(model.matching(filter.getText()));
    List<PodName> names = table.getItems().stream().map(row -> row.pod().name()).toList();
    selected.stream()
        .mapToInt(names::indexOf)
        .filter(index -> index >= 0)
        .forEach(table.getSelectionModel()::select);
    refilling = false;
    caption.setText(Words.printable(model.caption(rows.size())));
    empty.setText(Words.printable(model.emptyText()));
    openSelected();
  }

  private void openSelected() {
    Row row = table.getSelectionModel().getSelectedItem();
    if (!refilling && model != null) {
      Texts.present(detail, row != null);
      if (row != null) {
        detail.show(model.ledger(), row.explained());
      }
    }
  }
}
