package dev.plimsoll.ui;

/** A part of the window that adds its own pages, tabs and commands. */
@FunctionalInterface
public interface Feature {
  void install(Shell shell);
}
