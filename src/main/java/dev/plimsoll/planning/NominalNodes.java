package dev.plimsoll.planning;

import dev.plimsoll.flags.Analysis;
import dev.plimsoll.flags.Finding;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The nodes whose capacity is not memory of their own, as the {@code nominal-capacity} rule found
 * them.
 */
final class NominalNodes {
  private static final String RULE = "nominal-capacity";

  private NominalNodes() {}

  /** Muting the flag does not make the capacity real. */
  static Set<String> of(Analysis analysis) {
    return Stream.concat(
            analysis.muted().stream(),
            analysis.nodes().stream().flatMap(node -> node.flags().stream()))
        .filter(flag -> flag.rule().equals(RULE))
        .map(Finding::node)
        .filter(Objects::nonNull)
        .collect(Collectors.toSet());
  }
}
