package dev.plimsoll.cli;

import dev.plimsoll.flags.Analysis;
import dev.plimsoll.flags.Analyzer;
import dev.plimsoll.flags.NodeResult;
import dev.plimsoll.model.NearMatches;
import dev.plimsoll.model.Notice;
import dev.plimsoll.model.Snapshot;
import dev.plimsoll.monitor.Feed;
import dev.plimsoll.monitor.SavedFeed;
import dev.plimsoll.source.History;
import dev.plimsoll.source.files.FileSource;
import dev.plimsoll.view.LabelSelector;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A mixin for where a command's data comes from, and which nodes it is about. */
final class SourceOptions {
  @Option(
      names = {"-f", "--filename"},
      paramLabel = "PATH")
  private List<Path> files = new ArrayList<>();

  @Option(
      names = {"-l", "--selector"},
      paramLabel = "SELECTOR",
      description = "Only the nodes with these labels, as for kubectl.")
  private String selector = "";

  @Option(names = "--node", paramLabel = "NAME", description = "Only this node. Repeatable.")
  private List<String> nodes = new ArrayList<>();

  /** The source, not yet read. */
  Feed feed(Terminal terminal) {
    return new SavedFeed(FileSource.of(files));
  }

  /** The source over time; null where it has only one moment. */
  @Nullable History history(Terminal terminal) {
    return null;
  }

  /** Reads the source once, and narrows the result to the chosen nodes. */
  Analysis analyze(Terminal terminal) {
    Snapshot snapshot = feed(terminal).read(terminal.progress());
    snapshot.notices().stream()
        .filter(notice -> notice.level() == Notice.Level.WARNING)
        .forEach(notice -> terminal.warn(notice.text()));
    Analysis analysis = new Analyzer().analyze(snapshot);
    nodes.forEach(name -> node(analysis, name));
    LabelSelector labels = LabelSelector.parse(selector);
    return analysis.narrow(
        node ->
            (nodes.isEmpty() || nodes.contains(node.name()))
                && labels.matches(node.ledger().node().labels()));
  }

  /** The named node, or an {@link InputException} with the near matches. */
  NodeResult node(Analysis analysis, String name) {
    NodeResult node = analysis.node(name);
    if (node == null) {
      throw NearMatches.unknown(
          "node", name, analysis.nodes().stream().map(NodeResult::name).toList());
    }
    return node;
  }
}
