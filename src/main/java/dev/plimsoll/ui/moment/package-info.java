/** Picking one moment of a history, by slider or by typing its time. */
@NullMarked
package dev.plimsoll.ui.moment;

import org.jspecify.annotations.NullMarked;
