package dev.plimsoll.cli;

import static java.util.Objects.requireNonNullElse;

import dev.plimsoll.flags.Analysis;
import dev.plimsoll.flags.Analyzer;
import dev.plimsoll.flags.NodeResult;
import dev.plimsoll.history.Span;
import dev.plimsoll.model.InputException;
import dev.plimsoll.model.NearMatches;
import dev.plimsoll.model.Node;
import dev.plimsoll.model.NodeState;
import dev.plimsoll.model.Snapshot;
import dev.plimsoll.model.Words;
import dev.plimsoll.monitor.Feed;
import dev.plimsoll.redaction.Redactor;
import dev.plimsoll.source.History;
import dev.plimsoll.view.LabelSelector;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A mixin for where a command's data comes from, which nodes it is about, and its redaction. */
final class SourceOptions {
  @Mixin private FileOptions files = new FileOptions();

  @Option(names = "--demo", description = "The built-in sample cluster.")
  private boolean demo;

  @Option(
      names = "--at",
      paramLabel = "TIME",
      description =
          "A moment of a recording or Prometheus, such as 2026-12-25T03:12Z or -2h (default: the"
              + " last).")
  private @Nullable Instant at;

  @Option(names = "--from", paramLabel = "TIME", description = "The start of a range.")
  private @Nullable Instant from;

  @Option(names = "--to", paramLabel = "TIME", description = "The end of a range.")
  private @Nullable Instant to;

  @Option(
      names = {"-l", "--selector"},
      paramLabel = "SELECTOR",
      description = "Only the nodes with these labels, as for kubectl.")
  private String selector = "";

  @Option(names = "--node", paramLabel = "NAME", description = "Only this node. Repeatable.")
  private List<String> nodes = new ArrayList<>();

  @Option(
      names = "--redact",
      description = "Replace names, label values and addresses in what is written.")
  private boolean redact;

  private @Nullable Chosen input;
  private @Nullable Redactor redactor;
  private @Nullable Snapshot read;

  /** The source as it is, not yet read and never redacted. */
  Feed feed(Terminal terminal) {
    return input(terminal).feed();
  }

  /** The source over time, never redacted; null where it has only one moment. */
  @Nullable History history(Terminal terminal) {
    return input(terminal).history().get();
  }

  @Nullable Instant at() {
    return at;
  }

  /** Fails, with near matches, unless the snapshot has every node of {@code --node}. */
  void requireNodes(Snapshot snapshot) {
    nodes.forEach(name -> require(snapshot, name));
  }

  /** {@code --from} and {@code --to}. */
  Span span() {
    if (from != null && to != null && from.isAfter(to)) {
      throw new InputException(
          "--from (" + Words.time(from) + ") is after --to (" + Words.time(to) + ").");
    }
    return new Span(
        requireNonNullElse(from, Span.ALWAYS.from()), requireNonNullElse(to, Span.ALWAYS.to()));
  }

  /** The file that is read, if it is the only one. */
  List<Path> files() {
    Path lone = files.lonePath();
    return lone == null ? List.of() : List.of(lone);
  }

  /** Adds a file that was named without {@code -f}. */
  void addFile(String argument) {
    files.add(argument);
  }

  /** The one redactor of this run; null without {@code --redact}. */
  @Nullable Redactor redactor() {
    if (redact && redactor == null) {
      redactor = new Redactor();
    }
    return redactor;
  }

  /** {@code -l} and {@code --node}, for nodes that are not redacted. */
  Predicate<Node> choice() {
    LabelSelector labels = LabelSelector.parse(selector);
    return node ->
        (nodes.isEmpty() || nodes.contains(node.name())) && labels.matches(node.labels());
  }

  /** Reads the source once, redacts it if asked, and narrows the result to the chosen nodes. */
  Analysis analyze(Terminal terminal) {
    Predicate<Node> choice = choice();
    Snapshot original = feed(terminal).read(terminal.progress());
    read = original;
    files.account(original.notices()).forEach(terminal::say);
    requireNodes(original);
    Redactor hiding = redactor();
    Snapshot snapshot = hiding == null ? original : hiding.redact(original);
    Set<String> chosen =
        original.nodes().stream()
            .map(NodeState::node)
            .filter(choice)
            .map(node -> alias(node.name()))
            .collect(Collectors.toSet());
    if (chosen.isEmpty() && !original.nodes().isEmpty()) {
      terminal.warn("no node matches -l " + selector);
    }
    return new Analyzer().analyze(snapshot).narrow(node -> chosen.contains(node.name()));
  }

  /** The node that the user calls by this name, or an {@link InputException} with near matches. */
  NodeResult node(Analysis analysis, String name) {
    require(read != null ? read : analysis.snapshot(), name);
    NodeResult node = analysis.node(alias(name));
    if (node == null) {
      throw new InputException("Node " + name + " is left out by -l or --node.");
    }
    return node;
  }

  Chosen input(Terminal terminal) {
    if (input == null) {
      input = choose(terminal);
    }
    return input;
  }

  private Chosen choose(@SuppressWarnings("unused") Terminal terminal) {
    Instant moment = at != null ? at : to;
    if (demo) {
      return Chosen.demo(moment);
    }
    Chosen recording = Chosen.recording(files(), moment);
    return recording != null ? recording : Chosen.files(files.source(System.in).at(moment));
  }

  private String alias(String node) {
    return redactor == null ? node : redactor.node(node);
  }

  private static void require(Snapshot snapshot, String node) {
    List<String> names = snapshot.nodes().stream().map(NodeState::name).toList();
    if (!names.contains(node)) {
      throw NearMatches.unknown("node", node, names);
    }
  }
}
