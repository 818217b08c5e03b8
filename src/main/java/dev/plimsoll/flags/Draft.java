package dev.plimsoll.flags;

import dev.plimsoll.accounting.Figure;
import dev.plimsoll.model.Bytes;
import dev.plimsoll.model.Origin;
import dev.plimsoll.model.PodName;
import dev.plimsoll.model.Status;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A finding while a rule writes it. */
final class Draft {
  private static final int LONGEST_NAME = 24;
  private static final int MOST_LISTED = 5;

  private final Severity severity;
  private final String headline;
  private final List<Finding.Evidence> evidence = new ArrayList<>();
  private @Nullable PodName pod;
  private String summary = "";
  private String cause = "";
  private Finding.Advice advice = new Finding.Advice("", "");
  private Finding.@Nullable Mark mark;

  Draft(Severity severity, String headline) {
    this.severity = severity;
    this.headline = headline;
  }

  /** A name that is short enough for a headline. */
  static String clipped(String name) {
    return name.length() <= LONGEST_NAME
        ? name
        : name.substring(
                0,
                name.offsetByCodePoints(
                    0, Math.min(LONGEST_NAME - 1, name.codePointCount(0, name.length()))))
            + "…";
  }

  /** {@code a, b, c, d, e and 3 more}. */
  static String listed(List<?> names) {
    String first =
        names.stream().limit(MOST_LISTED).map(String::valueOf).collect(Collectors.joining(", "));
    return names.size() <= MOST_LISTED
        ? first
        : first + " and " + (names.size() - MOST_LISTED) + " more";
  }

  Draft pod(@Nullable PodName name) {
    pod = name;
    return this;
  }

  Draft summary(String sentence) {
    summary = sentence;
    return this;
  }

  /** Holds no sampled figure and no pod's name: flags of one cause are grouped by this text. */
  Draft cause(String text) {
    cause = text;
    return this;
  }

  /** Adds a figure, if it is known. */
  Draft evidence(String label, Figure figure) {
    if (figure.known()) {
      evidence.add(Finding.Evidence.of(label, figure));
    }
    return this;
  }

  /** Adds a figure to the byte, for comparisons that rounding would hide. */
  Draft exactly(String label, Figure figure) {
    evidence.add(
        new Finding.Evidence(
            label,
            figure.format(Bytes::exact),
            figure.bytes(),
            figure.origin().label(),
            figure.time()));
    return this;
  }

  Draft fact(String label, String value, Origin origin, @Nullable Instant time) {
    evidence.add(new Finding.Evidence(label, value, null, origin.label(), time));
    return this;
  }

  Draft fact(String label, String value, Status source) {
    return fact(label, value, source.origin(), source.time());
  }

  Draft advice(String text, String snippet) {
    advice = new Finding.Advice(text, snippet);
    return this;
  }

  Draft mark(Finding.@Nullable Mark drawn) {
    mark = drawn;
    return this;
  }

  Finding finding(String rule, @Nullable String node) {
    return new Finding(rule, severity, node, pod, headline, summary, cause, evidence, advice, mark);
  }
}
