/** A node's figures with their formulas, inputs and sources, built when someone asks why. */
@NullMarked
package dev.plimsoll.accounting.explain;

import org.jspecify.annotations.NullMarked;
