package dev.plimsoll.redaction;

import static java.util.Objects.requireNonNull;

import dev.plimsoll.model.CgroupStats;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds and takes apart any record of the model, so that no component can be forgotten. */
final class Specimens {
  private Specimens() {}

  /** An instance in which every text reads {@code secret<Record.component>}. */
  static Object filled(Type type, String place, @Nullable Type variable, int variant) {
    if (type instanceof ParameterizedType generic) {
      Type[] arguments = generic.getActualTypeArguments();
      Type raw = generic.getRawType();
      if (raw == List.class || raw == Set.class) {
        Object element = filled(arguments[0], place, variable, variant);
        return raw == List.class ? List.of(element) : Set.of(element);
      }
      return raw == Map.class
          ? Map.of(
              filled(arguments[0], place, variable, variant),
              filled(arguments[1], place, variable, variant))
          : filled(raw, place, arguments[0], variant);
    }
    if (!(type instanceof Class<?> kind)) {
      return filled(requireNonNull(variable), place, null, variant);
    }
    if (kind.isEnum()) {
      return kind.getEnumConstants()[0];
    }
    if (kind.isSealed()) {
      Class<?>[] choices = kind.getPermittedSubclasses();
      return filled(choices[variant % choices.length], place, null, variant);
    }
    if (kind.isRecord()) {
      RecordComponent[] parts = kind.getRecordComponents();
      try {
        return kind.getDeclaredConstructor(
                Arrays.stream(parts).map(RecordComponent::getType).toArray(Class<?>[]::new))
            .newInstance(
                Arrays.stream(parts)
                    .map(
                        part ->
                            filled(
                                part.getGenericType(),
                                kind.getSimpleName() + "." + part.getName(),
                                variable,
                                variant))
                    .toArray());
      } catch (ReflectiveOperationException failure) {
        throw new LinkageError(place, failure);
      }
    }
    return switch (kind.getSimpleName()) {
      case "String" -> "secret<" + place + ">";
      case "int", "Integer" -> 1;
      case "long", "Long" -> 1L;
      case "double", "Double" -> 1.0;
      case "boolean", "Boolean" -> true;
      case "Instant" -> Instant.EPOCH;
      case "CgroupStats" -> CgroupStats.NONE;
      default -> throw new AssertionError("Decide how " + place + " is redacted, then add " + kind);
    };
  }

  /** Every value inside, in order; those of a map in the order of their text. */
  static Stream<Object> leaves(@Nullable Object value) {
    return switch (value) {
      case null -> Stream.of(Optional.empty());
      case Set<?> set ->
          set.stream().flatMap(Specimens::leaves).sorted(Comparator.comparing(Object::toString));
      case Collection<?> all -> all.stream().flatMap(Specimens::leaves);
      case Map<?, ?> map ->
          leaves(List.of(map.keySet(), List.copyOf(map.values())))
              .sorted(Comparator.comparing(Object::toString));
      case Record whole ->
          Arrays.stream(whole.getClass().getRecordComponents())
              .flatMap(part -> leaves(read(part, whole)));
      default -> Stream.of(value);
    };
  }

  private static @Nullable Object read(RecordComponent part, Record whole) {
    try {
      part.getAccessor().setAccessible(true);
      return part.getAccessor().invoke(whole);
    } catch (ReflectiveOperationException failure) {
      throw new LinkageError(part.getName(), failure);
    }
  }
}
