/** The page that says what can be read of the open source. */
@NullMarked
package dev.plimsoll.ui.connection;

import org.jspecify.annotations.NullMarked;
