/** What to show and in which order, for the window, charts and reports alike. Pure. */
@NullMarked
package dev.plimsoll.view;

import org.jspecify.annotations.NullMarked;
