/** The Pending and Capacity pages, and the What if tab. */
@NullMarked
package dev.plimsoll.ui.planning;

import org.jspecify.annotations.NullMarked;
