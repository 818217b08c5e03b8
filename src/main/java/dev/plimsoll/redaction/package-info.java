/** Replaces the names in snapshots, before any figure is computed or any message is written. */
@NullMarked
package dev.plimsoll.redaction;

import org.jspecify.annotations.NullMarked;
