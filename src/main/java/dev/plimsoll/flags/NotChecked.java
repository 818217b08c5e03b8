package dev.plimsoll.flags;

import org.jspecify.annotations.Nullable;

/** A rule that could not run, on a node or on the cluster as a whole, and why. */
public record NotChecked(String rule, @Nullable String node, String reason) {}
