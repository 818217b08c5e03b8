/** The node panel's tabs that say why a number is what it is, and who is evicted next. */
@NullMarked
package dev.plimsoll.ui.node;

import org.jspecify.annotations.NullMarked;
