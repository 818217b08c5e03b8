/**
 * Observations as keyframes and compressed deltas: in memory under a budget, and in {@code
 * .plimsoll} files.
 */
@NullMarked
package dev.plimsoll.recording;

import org.jspecify.annotations.NullMarked;
