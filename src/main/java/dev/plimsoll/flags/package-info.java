/** One small class for each rule, from ledgers to findings with their evidence. */
@NullMarked
package dev.plimsoll.flags;

import org.jspecify.annotations.NullMarked;
