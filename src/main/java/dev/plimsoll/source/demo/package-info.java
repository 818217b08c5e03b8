/** The built-in sample cluster. */
@NullMarked
package dev.plimsoll.source.demo;

import org.jspecify.annotations.NullMarked;
