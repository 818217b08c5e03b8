package dev.plimsoll.model;

import org.jspecify.annotations.Nullable;

/** The memory sums that {@code kubectl describe node} printed, which follow kubectl's own rules. */
public record DescribedTotals(long requests, @Nullable Long limits, @Nullable Integer podCount) {}
