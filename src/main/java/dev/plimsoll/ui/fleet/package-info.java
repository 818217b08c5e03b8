/** The overview of a large cluster. */
@NullMarked
package dev.plimsoll.ui.fleet;

import org.jspecify.annotations.NullMarked;
