package dev.plimsoll.ui.connection;

import dev.plimsoll.ui.Feature;
import dev.plimsoll.ui.Shell;

/** Adds the Sources page. */
public final class ConnectionFeature implements Feature {
  @Override
  public void install(Shell shell) {
    shell.addPage(new SourcesPage(shell.workbench()));
  }
}
