/** One source's workers and cancellation. It publishes immutable results. */
@NullMarked
package dev.plimsoll.monitor;

import org.jspecify.annotations.NullMarked;
