/**
 * What a run of snapshots shows: series, marks, gaps and trends. Nothing here keeps a clock or a
 * file.
 */
@NullMarked
package dev.plimsoll.history;

import org.jspecify.annotations.NullMarked;
