package dev.plimsoll.ui.app;

import dev.plimsoll.ui.ChartExport;
import dev.plimsoll.ui.Feature;
import dev.plimsoll.ui.FlagsTab;
import dev.plimsoll.ui.RememberedView;
import java.util.List;
import javafx.scene.layout.Region;

/** Everything that plugs into the shell, in the order of its pages and tabs. */
public final class Features {
  private Features() {}

  public static List<Feature> all(ChartExport.Chooser chooser) {
    return List.of(
        new RememberedView(),
        shell -> shell.addTab(new FlagsTab(new Region(), _ -> {})),
        new ChartExport(chooser));
  }
}
