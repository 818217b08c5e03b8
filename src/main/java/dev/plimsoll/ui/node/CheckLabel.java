package dev.plimsoll.ui.node;

import dev.plimsoll.accounting.explain.Entry;
import dev.plimsoll.model.Words;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;

/** The outcome of a check, such as "✓ Node agrees", with its reasoning as a tooltip. */
final class CheckLabel extends Label {
  CheckLabel(Entry.Check check) {
    super(check.marked());
    getStyleClass()
        .addAll(
            "text-small",
            switch (check.verdict()) {
              case AGREES -> "success";
              case DIFFERS -> "danger";
              case EXPLAINED, NOT_CHECKED -> "text-muted";
            });
    Tooltip tip = new Tooltip(Words.printable(check.detail()));
    tip.setWrapText(true);
    tip.setMaxWidth(460);
    setTooltip(tip);
  }
}
