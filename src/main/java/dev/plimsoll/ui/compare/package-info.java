/** The Compare page: what changed between two moments. */
@NullMarked
package dev.plimsoll.ui.compare;

import org.jspecify.annotations.NullMarked;
