package dev.plimsoll.ui.node;

import dev.plimsoll.accounting.explain.Entry;
import dev.plimsoll.model.Words;
import dev.plimsoll.ui.TableLayout;
import dev.plimsoll.ui.Texts;
import dev.plimsoll.ui.Workbench;
import dev.plimsoll.ui.node.EvictionModel.Row;
import java.util.List;
import javafx.geometry.Insets;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** The distance to each line, beside the pods in the order that the kubelet would evict them. */
final class EvictionView extends HBox {
  private static final double SCROLL_BAR = 14;

  private final VBox lines = new VBox(5);
  private final TableView<Row> table = new TableView<>();
  private final TableColumn<Row, Row> scores =
      TextColumn.of("oom_score_adj", 130, Row::scores, Row::scoreReasons);
  private final Label remark = Texts.prose("", "muted", "small");

  EvictionView(Workbench workbench) {
    super(16);
    lines.setPadding(new Insets(0, 10, 0, 0));
    ScrollPane side = new ScrollPane(lines);
    side.setFitToWidth(true);
    side.setMinWidth(250);
    side.setPrefWidth(250);
    TableColumn<Row, Row> rank = TextColumn.of("#", 40, Row::rank, _ -> "");
    TableColumn<Row, Row> why = TextColumn.of("Why it stands here", 500, Row::reason, Row::reason);
    TableColumn<Row, Row> pod = TextColumn.of("Pod", 210, Row::pod, Row::pod);
    pod.getStyleClass().add("name");
    Runnable share =
        () -> {
          TableLayout.suggest(pod, Math.rint(table.getWidth() * 0.29));
          TableLayout.suggest(
              why,
              Math.max(
                  200,
                  table.getWidth()
                      - pod.getPrefWidth()
                      - rank.getPrefWidth()
                      - (scores.isVisible() ? scores.getPrefWidth() : 0)
                      - SCROLL_BAR));
        };
    table.widthProperty().subscribe((_, _) -> share.run());
    scores.visibleProperty().subscribe((_, _) -> share.run());
    table.getColumns().addAll(List.of(rank, pod, why, scores));
    table.setId("eviction-table");
    table.getStyleClass().addAll("node-table", "wrapped");
    table.setAccessibleText("Pods in the order of eviction");
    TableLayout.remember(workbench, table);
    table
        .fixedCellSizeProperty()
        .bind(why.widthProperty().map(width -> width.doubleValue() < 540 ? 38.0 : 24.0));
    table.setPlaceholder(Texts.label("No pod to rank.", "muted"));
    VBox ranking = new VBox(4, table, remark);
    ranking.setPrefWidth(0);
    VBox.setVgrow(table, Priority.ALWAYS);
    setHgrow(ranking, Priority.ALWAYS);
    getChildren().addAll(side, ranking);
  }

  void show(EvictionModel model) {
    lines.getChildren().setAll(Texts.label(model.lines().title(), "strong"));
    for (Entry entry : model.lines().entries()) {
      HBox line = new HBox(8, EntryLabels.label(entry), Texts.spacer(), EntryLabels.size(entry));
      Tooltip.install(line, EntryLabels.tooltip(entry));
      lines.getChildren().add(line);
    }
    model.lines().notes().forEach(note -> lines.getChildren().add(Texts.prose(note, "callout")));
    remark.setText(
        Words.printable(
            model.remark()
                + (model.hasScores()
                    ? " If memory runs out first, the kernel kills by size and oom_score_adj"
                        + " instead."
                    : "")));
    scores.setVisible(model.hasScores());
    Row selected = table.getSelectionModel().getSelectedItem();
    table.getItems().setAll(model.rows());
    model.rows().stream()
        .filter(row -> selected != null && row.pod().equals(selected.pod()))
        .findFirst()
        .ifPresent(table.getSelectionModel()::select);
  }
}
