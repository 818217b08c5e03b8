/** The dialog that opens a moment or a range of Prometheus. */
@NullMarked
package dev.plimsoll.ui.prometheus;

import org.jspecify.annotations.NullMarked;
