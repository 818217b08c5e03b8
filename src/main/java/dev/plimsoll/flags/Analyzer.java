package dev.plimsoll.flags;

import dev.plimsoll.accounting.Ledger;
import dev.plimsoll.model.NodeState;
import dev.plimsoll.model.Snapshot;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * Turns successive snapshots into analyses, reusing the work for unchanged nodes. Not thread-safe.
 */
public final class Analyzer {
  private IdentityHashMap<NodeState, Ledger> ledgers = new IdentityHashMap<>();

  public Analysis analyze(Snapshot snapshot) {
    IdentityHashMap<NodeState, Ledger> kept = new IdentityHashMap<>();
    List<NodeResult> nodes = new ArrayList<>();
    for (NodeState state : snapshot.nodes()) {
      Ledger ledger = ledgers.computeIfAbsent(state, Ledger::of);
      kept.put(state, ledger);
      nodes.add(new NodeResult(ledger, List.of(), List.of(), 0));
    }
    ledgers = kept;
    return new Analysis(snapshot, List.copyOf(nodes), List.of(), List.of(), List.of());
  }
}
