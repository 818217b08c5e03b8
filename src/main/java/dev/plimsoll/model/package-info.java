/** Immutable records of what was observed. Nothing here computes a verdict. */
@NullMarked
package dev.plimsoll.model;

import org.jspecify.annotations.NullMarked;
