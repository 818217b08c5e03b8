/** Pure functions from observations to ledgers, by the rules of each node's Kubernetes version. */
@NullMarked
package dev.plimsoll.accounting;

import org.jspecify.annotations.NullMarked;
