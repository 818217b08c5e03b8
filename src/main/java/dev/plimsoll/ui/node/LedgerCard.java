package dev.plimsoll.ui.node;

import dev.plimsoll.accounting.Ledger;
import dev.plimsoll.accounting.explain.Entry;
import dev.plimsoll.accounting.explain.Explanation;
import dev.plimsoll.model.Bytes;
import dev.plimsoll.model.Words;
import java.util.List;
import javafx.geometry.HPos;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;

/** The compact ledger: one sum from capacity to the largest request that fits, with its checks. */
public final class LedgerCard extends GridPane {
  private List<Entry> shown = List.of();

  public LedgerCard() {
    getStyleClass().add("ledger-card");
    setHgap(16);
    setVgap(5);
    ColumnConstraints size = new ColumnConstraints();
    size.setHalignment(HPos.RIGHT);
    size.setMinWidth(USE_PREF_SIZE);
    getColumnConstraints().addAll(new ColumnConstraints(), size, new ColumnConstraints());
  }

  public void show(Ledger ledger) {
    List<Entry> chain = Explanation.chain(ledger);
    if (chain.equals(shown)) {
      return;
    }
    shown = chain;
    getChildren().clear();
    for (int row = 0; row < chain.size(); row++) {
      Entry entry = chain.get(row);
      Label label = new Label(entry.signedLabel());
      Label size = new Label(entry.figure().format(Bytes::mebibytes));
      Tooltip tip =
          new Tooltip(
              Words.printableLines(
                  entry.figure().format(Bytes::exact)
                      + "\n"
                      + entry.formula()
                      + "\n"
                      + entry.figure().source()));
      tip.setWrapText(true);
      tip.setMaxWidth(460);
      for (Label cell : List.of(label, size)) {
        cell.setTooltip(tip);
        if (entry.role().total()) {
          cell.getStyleClass().add("text-bold");
        }
      }
      addRow(row, label, size);
      if (entry.check() != null) {
        add(new CheckLabel(entry.check()), 2, row);
      }
    }
  }
}
