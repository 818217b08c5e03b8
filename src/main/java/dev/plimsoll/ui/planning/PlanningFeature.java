package dev.plimsoll.ui.planning;

import dev.plimsoll.ui.Feature;
import dev.plimsoll.ui.Shell;

/** Adds the Pending and Capacity pages and the What if tab. */
public final class PlanningFeature implements Feature {
  @Override
  public void install(Shell shell) {
    shell.addStylesheet("planning.css");
    shell.addPage(new PendingPage(shell));
    CapacityPage capacity = new CapacityPage(shell);
    shell.addPage(capacity);
    shell.addMenuItem(Shell.Place.EXPORT, capacity.exportItem());
    shell.addTab(new WhatIfTab(shell.workbench()));
  }
}
