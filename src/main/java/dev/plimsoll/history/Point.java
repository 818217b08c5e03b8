package dev.plimsoll.history;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One figure at one time. A null size breaks the line: the figure was not known then. */
public record Point(Instant time, @Nullable Long bytes) {}
