package dev.plimsoll.redaction;

import java.util.IdentityHashMap;
import java.util.function.UnaryOperator;

/** The redacted copies made for one node, from which its next state takes what has not changed. */
final class Copies {
  private final IdentityHashMap<Object, Object> made = new IdentityHashMap<>();

  boolean has(Object original) {
    return made.containsKey(original);
  }

  @SuppressWarnings("unchecked") // A copy has the type of its original.
  <T> T of(T original, Copies earlier, UnaryOperator<T> redact) {
    Object kept = earlier.made.get(original);
    T copy = kept != null ? (T) kept : redact.apply(original);
    made.put(original, copy);
    return copy;
  }
}
