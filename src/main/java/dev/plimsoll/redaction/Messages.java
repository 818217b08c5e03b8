package dev.plimsoll.redaction;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.plimsoll.model.Event;
import dev.plimsoll.model.Status;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Free text: errors, remarks on files, the scheduler's reasons. It may hold names that appear
 * nowhere else, such as a user's or a server's, so a word is kept only if it is known to be no
 * name.
 */
final class Messages {
  private static final String HIDDEN = "…";
  private static final Set<String> VOCABULARY = vocabulary();
  private static final Pattern QUOTED_OR_URL = Pattern.compile("\"[^\"]*\"|\\w+://\\S*[^\\s.,:;)]");
  private static final Pattern WORD = Pattern.compile("[^\\s/\\\\()\\[\\]{},;=\"]+");
  private static final Pattern PUNCTUATED =
      Pattern.compile("([.:'`]*+)(.*?)((?:'s)?[.:'`?!]{0,4})");
  private static final Pattern FIGURE =
      Pattern.compile(
          "\\d{1,9}(\\.\\d{1,3})?(%|m?s|m|h|[KMGT]i?B?)?|\\d{4}-\\d\\d-\\d\\d(T[\\d:.]+Z)?|\\d\\d:\\d\\d(:\\d\\d)?");
  private static final Pattern TAINT =
      Pattern.compile(
          "(node\\(s\\) had (?:untolerated )?taint )\\{([^:}]*): ?([^}]*)}(, that the pod didn't"
              + " tolerate)?");
  private static final String INSUFFICIENT = "Insufficient ";

  private final Names names;
  private final Labels labels;

  Messages(Names names, Labels labels) {
    this.names = names;
    this.labels = labels;
  }

  String text(String text) {
    return hide(text, true);
  }

  Status status(Status status) {
    return status.detail().isEmpty()
        ? status
        : new Status(
            status.state(),
            status.origin(),
            status.time(),
            text(status.detail()),
            status.timeouts());
  }

  Event.Refusal refusal(Event.Refusal refusal) {
    Map<String, Integer> reasons = new HashMap<>();
    refusal
        .reasons()
        .forEach((reason, nodes) -> reasons.merge(reason(reason), nodes, Integer::sum));
    return new Event.Refusal(refusal.nodes(), reasons);
  }

  /** Rules read these, so a pod that happens to be called "memory" must not change them. */
  private String reason(String reason) {
    if (reason.startsWith(INSUFFICIENT)) {
      return INSUFFICIENT + names.resource(reason.substring(INSUFFICIENT.length()));
    }
    Matcher taint = TAINT.matcher(reason);
    return taint.matches()
        ? taint.group(1)
            + "{"
            + labels.key(taint.group(2))
            + ": "
            + labels.value(taint.group(2), taint.group(3))
            + "}"
            + requireNonNullElse(taint.group(4), "")
        : hide(reason, false);
  }

  private String hide(String text, boolean withAliases) {
    String plain =
        QUOTED_OR_URL
            .matcher(text)
            .replaceAll(found -> Matcher.quoteReplacement(quoted(found.group())));
    return WORD.matcher(plain)
        .replaceAll(found -> Matcher.quoteReplacement(word(found.group(), withAliases)))
        .replaceAll("…(?:[ /\\\\]…)++", HIDDEN);
  }

  /** What is quoted is a name, even where it is an ordinary word. */
  private String quoted(String text) {
    if (!text.startsWith("\"")) {
      return HIDDEN;
    }
    return alias(text.substring(1, text.length() - 1)) != null ? text : '"' + HIDDEN + '"';
  }

  private String word(String word, boolean withAliases) {
    Matcher parts = PUNCTUATED.matcher(word);
    if (!parts.matches()) {
      return HIDDEN;
    }
    String core = parts.group(2);
    boolean plain =
        core.isEmpty()
            || VOCABULARY.contains(core.toLowerCase(Locale.ROOT))
            || FIGURE.matcher(core).matches();
    String alias = plain && !withAliases ? null : alias(core);
    return parts.group(1) + requireNonNullElse(alias, plain ? core : HIDDEN) + parts.group(3);
  }

  private @Nullable String alias(String name) {
    return Stream.of(names.nodes, names.pods, names.namespaces, names.clusters, names.hosts)
        .map(kind -> kind.find(name))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  private static Set<String> vocabulary() {
    try (InputStream in = requireNonNull(Messages.class.getResourceAsStream("vocabulary.txt"))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8)
          .lines()
          .filter(line -> !line.startsWith("#"))
          .flatMap(line -> Arrays.stream(line.split(" ")))
          .collect(Collectors.toUnmodifiableSet());
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
