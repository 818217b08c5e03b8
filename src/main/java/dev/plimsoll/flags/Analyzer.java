package dev.plimsoll.flags;

import static java.util.Objects.requireNonNullElse;

import dev.plimsoll.accounting.Topology;
import dev.plimsoll.model.Node;
import dev.plimsoll.model.NodeState;
import dev.plimsoll.model.Snapshot;
import dev.plimsoll.model.Status;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Turns successive snapshots into analyses. It judges a node again only when the node has changed
 * or time has altered a verdict, and it keeps live flags from flickering. The only clock is the
 * snapshots', so a replay gives the flags of the live run. Not thread-safe.
 */
public final class Analyzer {
  private final Function<Node, String> pools;
  private Map<String, NodeJudgement> judgements = Map.of();
  private Rooms rooms = Rooms.none();
  private Sightings sightings = new Sightings();
  private @Nullable Instant time;
  private @Nullable List<Finding> lastFlags;

  /** Recognises pools from the providers' labels. */
  public Analyzer() {
    this(Topology::pool);
  }

  /** Takes each node's pool from a function, which gives empty text for a node in no pool. */
  public Analyzer(Function<Node, String> pools) {
    this.pools = pools;
  }

  public Analysis analyze(Snapshot snapshot) {
    advanceTo(snapshot.time());
    Scene scene = Scene.of(snapshot);
    Map<String, NodeJudgement> judged = LinkedHashMap.newLinkedHashMap(snapshot.nodes().size());
    for (NodeState state : snapshot.nodes()) {
      judged.put(state.name(), NodeJudgement.of(state, scene, time, judgements.get(state.name())));
    }
    judgements = judged;

    List<NodeView> views = judged.values().stream().map(NodeJudgement::view).toList();
    rooms =
        snapshot.unscheduled().isEmpty() ? Rooms.none() : rooms.next(views, snapshot.unscheduled());
    sightings = sightings.next();
    ClusterView cluster =
        new ClusterView(
            snapshot,
            scene,
            new Moment(time),
            views,
            PendingPods.of(snapshot),
            rooms,
            sightings,
            pools);
    List<Finding> clusterFlags = new ArrayList<>();
    Map<String, List<Finding>> onNodes = new HashMap<>();
    for (Rule rule : Rules.ALL) {
      Verdict verdict = new Verdict(rule.id(), null);
      rule.judgeCluster(cluster, verdict);
      for (Finding finding : verdict.findings()) {
        (finding.node() == null
                ? clusterFlags
                : onNodes.computeIfAbsent(finding.node(), _ -> new ArrayList<>()))
            .add(finding);
      }
    }

    List<NodeResult> nodes = new ArrayList<>(judged.size());
    judged.forEach(
        (name, judgement) -> nodes.add(judgement.result(onNodes.getOrDefault(name, List.of()))));
    clusterFlags.sort(Comparator.comparing(Finding::severity));
    Analysis analysis =
        new Analysis(
            snapshot,
            List.copyOf(nodes),
            List.copyOf(clusterFlags),
            nodes.isEmpty() ? withoutNodes(snapshot) : List.of(),
            List.of());
    if (snapshot.live()
        && snapshot.nodeList().state() == Status.State.FAILED
        && lastFlags != null) {
      return withLastFlags(analysis, lastFlags);
    }
    lastFlags = analysis.flags();
    return analysis;
  }

  /**
   * Losing the API server mends nothing, so the flags stay, as stale as the figures beside them.
   */
  private static Analysis withLastFlags(Analysis outage, List<Finding> flags) {
    Map<String, List<Finding>> byNode =
        flags.stream().collect(Collectors.groupingBy(flag -> requireNonNullElse(flag.node(), "")));
    List<NodeResult> nodes =
        outage.nodes().stream()
            .map(
                node ->
                    new NodeResult(
                        node.ledger(),
                        byNode.getOrDefault(node.name(), List.of()),
                        node.notChecked(),
                        node.checked()))
            .toList();
    return new Analysis(
        outage.snapshot(),
        nodes,
        byNode.getOrDefault("", List.of()),
        outage.clusterNotChecked(),
        List.of());
  }

  /** A jump back, as in a recording, starts afresh. API servers' clocks may differ by less. */
  private void advanceTo(@Nullable Instant now) {
    if (time != null && now != null && now.plus(Tolerances.SAMPLE_SKEW).isBefore(time)) {
      judgements = Map.of();
      sightings = new Sightings();
      lastFlags = null;
    }
    time = now;
  }

  private static List<NotChecked> withoutNodes(Snapshot snapshot) {
    String reason =
        snapshot.nodeList().isComplete() ? "there are no nodes" : snapshot.nodeList().describe();
    return Rules.ids().stream().map(id -> new NotChecked(id, null, reason)).toList();
  }
}
