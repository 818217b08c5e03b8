package dev.plimsoll.ui.planning;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.plimsoll.accounting.Figure;
import dev.plimsoll.chart.Typeface;
import dev.plimsoll.model.Bytes;
import dev.plimsoll.model.Words;
import dev.plimsoll.report.Csv;
import dev.plimsoll.ui.TableLayout;
import dev.plimsoll.ui.Texts;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.collections.FXCollections;
import javafx.geometry.Pos;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import org.jspecify.annotations.Nullable;

/**
 * A table that can be sorted and copied, and keeps its order and selection when its rows are
 * replaced.
 */
final class RowTable<T> extends TableView<T> {
  private static final int MEASURED_ROWS = 100;
  private static final double PADDING = 15;
  private static final double WIDEST = 300;

  private final Function<T, Object> key;
  private final Map<TableColumn<T, ?>, Double> needed = new HashMap<>();
  private @Nullable TableColumn<T, ?> stretching;
  private boolean shrinks;
  private final Map<TableColumn<T, ?>, Function<T, String>> texts = new LinkedHashMap<>();
  private Predicate<T> last = _ -> false;

  RowTable(String id, String description, Function<T, Object> key) {
    this.key = key;
    setId(id);
    setAccessibleText(description);
    getStyleClass().add("planning-table");
    setFixedCellSize(26);
    widthProperty().subscribe((_, _) -> spreadColumns());
    getVisibleLeafColumns().subscribe(this::spreadColumns);
    setSortPolicy(
        _ -> {
          if (getComparator() != null) {
            FXCollections.sort(
                getItems(),
                Comparator.<T, Boolean>comparing(last::test).thenComparing(getComparator()));
          }
          return true;
        });
    setContextMenu(
        new ContextMenu(
            Texts.item("Copy row", "", this::copyRow),
            Texts.item("Copy table", "", () -> copy(getItems()))));
    addEventHandler(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (KeyCombination.valueOf("Shortcut+C").match(event)) {
            copyRow();
          }
        });
  }

  /** Rows that stay at the bottom in any order, such as a total. They are shown in bold. */
  void keepLast(Predicate<T> rows) {
    last = rows;
  }

  TableColumn<T, T> text(String title, Function<T, String> text) {
    return column(title, text, text, Comparator.comparing(text), Pos.CENTER_LEFT);
  }

  TableColumn<T, T> number(String title, Function<T, String> text, ToLongFunction<T> order) {
    return column(title, text, _ -> "", Comparator.comparingLong(order), Pos.CENTER_RIGHT);
  }

  /** A size, with its exact bytes in a tooltip. */
  TableColumn<T, T> size(String title, Function<T, Figure> figure) {
    return column(
        title,
        row -> figure.apply(row).brief(),
        row -> explain(figure.apply(row)),
        Comparator.comparingLong(row -> order(figure.apply(row))),
        Pos.CENTER_RIGHT);
  }

  TableColumn<T, T> column(
      String title,
      Function<T, String> text,
      Function<T, String> tooltip,
      Comparator<T> order,
      Pos alignment) {
    TableColumn<T, T> column = new TableColumn<>(title);

    column.setComparator(order);
    column.getStyleClass().add(alignment == Pos.CENTER_RIGHT ? "numbers" : "words");
    column.setCellValueFactory(cell -> new ReadOnlyObjectWrapper<>(cell.getValue()));
    column.setCellFactory(_ -> new Cell(text, tooltip));
    texts.put(column, text);
    getColumns().add(column);
    return column;
  }

  /** Runs on Enter or a double click. */
  void onOpen(Consumer<T> open) {
    Runnable selected =
        () -> Optional.ofNullable(getSelectionModel().getSelectedItem()).ifPresent(open);
    setRowFactory(
        _ -> {
          javafx.scene.control.TableRow<T> row = new javafx.scene.control.TableRow<>();
          row.setOnMouseClicked(
              event -> {
                if (event.getClickCount() == 2 && !row.isEmpty()) {
                  selected.run();
                }
              });
          return row;
        });
    addEventHandler(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (event.getCode() == KeyCode.ENTER) {
            selected.run();
          }
        });
  }

  /**
   * The column that takes the spare width, which is otherwise shared. One that does not shrink
   * makes the table scroll instead.
   */
  void stretch(TableColumn<T, T> column, boolean mayShrink) {
    stretching = column;
    shrinks = mayShrink;
  }

  void update(List<T> rows) {
    T selected = getSelectionModel().getSelectedItem();
    getItems().setAll(rows);
    fitColumns();
    if (!getSortOrder().isEmpty()) {
      sort();
    }
    if (selected != null) {
      IntStream.range(0, rows.size())
          .filter(row -> key.apply(getItems().get(row)).equals(key.apply(selected)))
          .findFirst()
          .ifPresent(getSelectionModel()::clearAndSelect);
    }
  }

  static long order(Figure figure) {
    return requireNonNullElse(figure.bytes(), Long.MIN_VALUE);
  }

  static String explain(Figure figure) {
    return figure.known() ? figure.format(Bytes::exact) + "\n" + figure.source() : figure.note();
  }

  /** Columns grow to their text and never shrink back, so they do not jump on a refresh. */
  private void fitColumns() {
    List<T> sample = getItems().stream().filter(last.negate()).limit(MEASURED_ROWS).toList();
    boolean grown = false;
    List<T> bold = getItems().stream().filter(last).toList();
    for (TableColumn<T, ?> column : getColumns()) {
      Function<T, String> text = requireNonNull(texts.get(column));
      double widest =
          sample.stream()
              .map(text)
              .distinct()
              .mapToDouble(cell -> Typeface.width(Typeface.BODY, cell))
              .max()
              .orElse(0);
      double width = Math.max(Typeface.width(Typeface.BODY, column.getText()), widest * 1.05);
      width =
          bold.stream()
              .mapToDouble(row -> Typeface.width(Typeface.BODY, text.apply(row)) * 1.1)
              .reduce(width, Math::max);
      width = Math.min(Math.ceil(width) + PADDING, column.equals(stretching) ? 4 * WIDEST : WIDEST);
      if (width > needed.getOrDefault(column, 0.0)) {
        needed.put(column, width);
        TableLayout.suggest(column, width);
        grown = true;
      }
    }
    if (grown) {
      spreadColumns();
    }
  }

  private void spreadColumns() {
    TableColumn<T, ?> column = stretching;
    if (column != null) {
      double others =
          getVisibleLeafColumns().stream()
              .filter(other -> !other.equals(column))
              .mapToDouble(TableColumn::getPrefWidth)
              .sum();
      double least = needed.getOrDefault(column, 0.0);
      TableLayout.suggest(
          column, Math.max(shrinks ? Math.min(least, 130) : least, getWidth() - others - 12));
    } else if (!needed.isEmpty()) {
      List<TableColumn<T, ?>> visible = getVisibleLeafColumns();
      double spare =
          getWidth()
              - 12
              - visible.stream().mapToDouble(each -> needed.getOrDefault(each, 0.0)).sum();
      visible.forEach(
          each ->
              TableLayout.suggest(
                  each,
                  needed.getOrDefault(each, 0.0)
                      + Math.floor(Math.max(0, spare) / visible.size())));
    }
  }

  private void copyRow() {
    Optional.ofNullable(getSelectionModel().getSelectedItem()).ifPresent(row -> copy(List.of(row)));
  }

  private void copy(List<T> rows) {
    Texts.copy(
        Stream.concat(
                Stream.of(Csv.row(texts.keySet().stream().map(TableColumn::getText).toList())),
                rows.stream()
                    .map(
                        row ->
                            Csv.row(texts.values().stream().map(text -> text.apply(row)).toList())))
            .collect(Collectors.joining("\n", "", "\n")));
  }

  private final class Cell extends TableCell<T, T> {
    private final Function<T, String> text;
    private final Function<T, String> tooltip;

    Cell(Function<T, String> text, Function<T, String> tooltip) {
      this.text = text;
      this.tooltip = tooltip;
      setOnMouseEntered(
          _ -> {
            String tip = isEmpty() || getItem() == null ? "" : this.tooltip.apply(getItem());
            setTooltip(tip.isEmpty() ? null : Texts.tooltip(tip));
          });
    }

    /** Comparing rows by value would walk a node's every pod. */
    @Override
    protected boolean isItemChanged(@Nullable T before, @Nullable T after) {
      return true;
    }

    @Override
    protected void updateItem(@Nullable T row, boolean empty) {
      super.updateItem(row, empty);
      setText(empty || row == null ? "" : Words.printable(text.apply(row)));
      pseudoClassStateChanged(
          javafx.css.PseudoClass.getPseudoClass("total"), row != null && last.test(row));
    }
  }
}
