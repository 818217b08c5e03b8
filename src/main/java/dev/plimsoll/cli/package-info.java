/** The commands, and the one place where the parts are wired together. */
@NullMarked
package dev.plimsoll.cli;

import org.jspecify.annotations.NullMarked;
