package dev.plimsoll.ui;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import javafx.event.EventType;
import javafx.scene.Node;
import javafx.scene.control.Menu;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import org.junit.jupiter.api.Test;

class TableLayoutTest {
  @Test
  void theNextTableIsAsTheLastWasLeftUntilItIsReset() throws Exception {
    try (TestWindow window = new TestWindow(List.of())) {
      TableView<String> first = window.ask(() -> table(window));
      window.interact(() -> window.shell().addStrip(first));
      window.await(() -> first.lookup(".column-header .label") != null && first.getWidth() > 0);
      Node handle =
          window.ask(
              () ->
                  first.lookup(".nested-column-header").lookupAll("Rectangle").stream()
                      .min(Comparator.comparingDouble(Node::getLayoutX))
                      .orElseThrow());
      window.interact(
          () -> {
            mouse(handle, MouseEvent.MOUSE_PRESSED, 100);
            mouse(handle, MouseEvent.MOUSE_DRAGGED, 160);
            mouse(handle, MouseEvent.MOUSE_RELEASED, 160);
          });
      window.interact(
          () -> {
            first.getColumns().setAll(List.copyOf(first.getColumns().reversed()));
            ((Menu) first.getContextMenu().getItems().getFirst()).getItems().getLast().fire();
          });

      TableView<String> next = window.ask(() -> table(window));
      TableColumn<String, ?> pod = next.getColumns().getLast();
      window.interact(() -> TableLayout.suggest(pod, 120));
      assertThat(next.getColumns())
          .extracting(TableColumn::getText)
          .containsExactly("Request", "Pod");
      assertThat(pod.getWidth()).isEqualTo(100 + 60);
      assertThat(next.getSortOrder()).extracting(TableColumn::getText).containsExactly("Request");
      assertThat(next.getSortOrder().getFirst().getSortType())
          .isEqualTo(TableColumn.SortType.DESCENDING);

      window.interact(next.getContextMenu().getItems().getLast()::fire);
      assertThat(pod.getWidth()).isEqualTo(120);
      TableView<String> last = window.ask(() -> table(window));
      assertThat(last.getColumns())
          .extracting(TableColumn::getText)
          .containsExactly("Pod", "Request");
      assertThat(last.getColumns().getFirst().getWidth()).isEqualTo(100);
      assertThat(last.getSortOrder()).isEmpty();
    }
  }

  private static void mouse(Node target, EventType<MouseEvent> type, double x) {
    target.fireEvent(
        new MouseEvent(
            type,
            x,
            0,
            x,
            0,
            MouseButton.PRIMARY,
            1,
            false,
            false,
            false,
            false,
            true,
            false,
            false,
            false,
            false,
            false,
            null));
  }

  private static TableView<String> table(TestWindow window) {
    TableView<String> table = new TableView<>();
    table.setId("pods");
    table.setPrefHeight(120);
    for (String title : List.of("Pod", "Request")) {
      TableColumn<String, String> column = new TableColumn<>(title);
      column.setPrefWidth(100);
      table.getColumns().add(column);
    }
    table.getColumns().getLast().getStyleClass().add("number");
    TableLayout.remember(window.workbench(), table);
    return table;
  }
}
