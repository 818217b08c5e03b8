/**
 * The window's past: the timeline, the History tab, recording, and the notice of a new red flag.
 */
@NullMarked
package dev.plimsoll.ui.history;

import org.jspecify.annotations.NullMarked;
