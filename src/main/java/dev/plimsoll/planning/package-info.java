/**
 * Pure answers about what is not yet so: where a pod fits, what a change would do, and where the
 * memory goes.
 */
@NullMarked
package dev.plimsoll.planning;

import org.jspecify.annotations.NullMarked;
