/**
 * The window's shell: its view model, the list of nodes, and the places that features plug into.
 */
@NullMarked
package dev.plimsoll.ui;

import org.jspecify.annotations.NullMarked;
