/** Starts the window with all of its features. */
@NullMarked
package dev.plimsoll.ui.app;

import org.jspecify.annotations.NullMarked;
