package dev.plimsoll.recording;

import org.jspecify.annotations.Nullable;

/** Writes values of one type as their difference from a base, which is null in a keyframe. */
interface Codec {
  void write(Out out, Object value, @Nullable Object base);

  Object read(In in, @Nullable Object base);

  /** The value of a field that was added to the layout after a file was written. */
  default Object missing() {
    throw new IllegalStateException("a required field is missing");
  }
}
