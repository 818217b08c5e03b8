package dev.plimsoll.recording;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A list whose elements are each new, the same as one of the base's, or a change to one.
 *
 * @param key pairs an element with the base's; null to pair them by position
 */
record ListCodec(Codec elements, @Nullable Function<Object, Object> key) implements Codec {
  private static final int NEW = 0;

  @Override
  public void write(Out out, Object value, @Nullable Object base) {
    List<?> list = (List<?>) value;
    List<?> old = base == null ? List.of() : (List<?>) base;
    Map<Object, Integer> positions = new HashMap<>();
    for (int i = 0; key != null && i < old.size(); i++) {
      positions.put(key.apply(old.get(i)), i);
    }
    out.unsigned(list.size());
    int expected = 0;
    for (Object element : list) {
      int position =
          key == null ? expected : positions.getOrDefault(key.apply(element), old.size());
      if (position >= old.size()) {
        out.unsigned(NEW);
        elements.write(out, element, null);
        continue;
      }
      boolean changed = !element.equals(old.get(position));
      out.unsigned(1 + ((Out.zigzag((long) position - expected) << 1) | (changed ? 1 : 0)));
      if (changed) {
        elements.write(out, element, old.get(position));
      }
      expected = position + 1;
    }
  }

  @Override
  public List<Object> read(In in, @Nullable Object base) {
    List<?> old = base == null ? List.of() : (List<?>) base;
    List<Object> list = new ArrayList<>();
    int expected = 0;
    for (int left = in.count(); left > 0; left--) {
      long head = in.unsigned();
      if (head == NEW) {
        list.add(elements.read(in, null));
        continue;
      }
      int position = Math.toIntExact(expected + In.unzigzag((head - 1) >>> 1));
      list.add(((head - 1) & 1) == 0 ? old.get(position) : elements.read(in, old.get(position)));
      expected = position + 1;
    }
    return List.copyOf(list);
  }

  @Override
  public Object missing() {
    return List.of();
  }
}
