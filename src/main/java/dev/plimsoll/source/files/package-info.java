/** Turns saved files into changes. */
@NullMarked
package dev.plimsoll.source.files;

import org.jspecify.annotations.NullMarked;
