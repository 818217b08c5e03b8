/** The Flags page: every cause in the cluster, what is muted, and what could not be checked. */
@NullMarked
package dev.plimsoll.ui.flags;

import org.jspecify.annotations.NullMarked;
