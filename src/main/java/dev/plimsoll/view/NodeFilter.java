package dev.plimsoll.view;

import dev.plimsoll.flags.NodeResult;
import dev.plimsoll.flags.Severity;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * The window's filter. Every word must match the node: its name, a pod, a label, a flag's rule or
 * headline, or a flag's colour. {@code key=value} matches a label exactly, and a leading {@code !}
 * negates a word.
 */
public final class NodeFilter implements Predicate<NodeResult> {
  private static final Pattern BLANKS = Pattern.compile("\\s+");

  private final List<String> words;

  public NodeFilter(String text) {
    words =
        BLANKS
            .splitAsStream(text.strip())
            .filter(word -> !word.isEmpty() && !word.equals("!"))
            .toList();
  }

  @Override
  public boolean test(NodeResult node) {
    return words.stream()
        .allMatch(
            word -> word.startsWith("!") ? !matches(node, word.substring(1)) : matches(node, word));
  }

  private static boolean matches(NodeResult node, String word) {
    Map<String, String> labels = node.ledger().node().labels();
    int equals = word.indexOf('=');
    if (equals > 0) {
      boolean negated = word.charAt(equals - 1) == '!';
      return negated
          != word.substring(equals + 1)
              .equals(labels.get(word.substring(0, negated ? equals - 1 : equals)));
    }
    for (Severity severity : Severity.values()) {
      if (severity.label().equalsIgnoreCase(word)) {
        return node.count(severity) > 0;
      }
    }
    return contains(node.name(), word)
        || labels.containsKey(word)
        || labels.values().stream().anyMatch(value -> contains(value, word))
        || node.flags().stream()
            .anyMatch(flag -> contains(flag.rule(), word) || contains(flag.headline(), word))
        || node.ledger().pods().stream()
            .map(account -> account.pod().name())
            .anyMatch(
                pod ->
                    contains(word.contains("/") ? pod.toString() : pod.name(), word)
                        || pod.namespace().equals(word));
  }

  private static boolean contains(String text, String word) {
    for (int at = 0; at + word.length() <= text.length(); at++) {
      if (text.regionMatches(true, at, word, 0, word.length())) {
        return true;
      }
    }
    return false;
  }
}
