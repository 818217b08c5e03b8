/** One streaming reader for each wire format, shared by live polling and files. */
@NullMarked
package dev.plimsoll.source.format;

import org.jspecify.annotations.NullMarked;
