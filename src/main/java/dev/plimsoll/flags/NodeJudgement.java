package dev.plimsoll.flags;

import dev.plimsoll.accounting.Ledger;
import dev.plimsoll.model.Cadvisor;
import dev.plimsoll.model.NodeState;
import dev.plimsoll.model.Origin;
import dev.plimsoll.model.Part;
import dev.plimsoll.model.Status;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the rules made of one node. It is kept until the node changes or time alters a verdict. */
final class NodeJudgement {
  private final Ledger ledger;
  private final NodeView view;
  private final Map<String, Steadiness> steadiness = new HashMap<>();
  private final List<Finding> flags = new ArrayList<>();
  private final List<NotChecked> notChecked = new ArrayList<>();
  private List<Finding> added = List.of();
  private NodeResult result;

  private NodeJudgement(
      NodeState state, Scene scene, @Nullable Instant now, @Nullable NodeJudgement last) {
    ledger = last != null && last.isOf(state) ? last.ledger : Ledger.of(state);
    view = view(ledger, scene, new Moment(now));
    for (Rule rule : Rules.ALL) {
      Verdict verdict = rule.run(view);
      if (scene.live() && now != null && rule.timing() != Rule.Timing.EXACT) {
        Steadiness before =
            last == null ? Steadiness.NEW : last.steadiness.getOrDefault(rule.id(), Steadiness.NEW);
        Steadiness after = before.next(rule.timing(), verdict, view, now);
        steadiness.put(rule.id(), after);
        flags.addAll(after.shown());
      } else {
        flags.addAll(verdict.findings());
      }
      String reason = verdict.skipped();
      if (reason != null) {
        notChecked.add(new NotChecked(rule.id(), state.name(), reason));
      }
    }
    result = resultWith(added);
  }

  /** Judges the node, unless the last judgement of that name still stands. */
  static NodeJudgement of(
      NodeState state, Scene scene, @Nullable Instant now, @Nullable NodeJudgement last) {
    if (last == null || !last.ledger.node().uid().equals(state.node().uid())) {
      return new NodeJudgement(state, scene, now, null);
    }
    boolean stands =
        last.isOf(state) && last.view.scene().equals(scene) && last.view.moment().holdsAt(now);
    return stands ? last : new NodeJudgement(state, scene, now, last);
  }

  NodeView view() {
    return view;
  }

  /** The result, with the flags that the rules on the whole cluster put on this node. */
  NodeResult result(List<Finding> fromCluster) {
    if (!fromCluster.equals(added)) {
      added = fromCluster;
      result = resultWith(fromCluster);
    }
    return result;
  }

  private NodeResult resultWith(List<Finding> more) {
    return new NodeResult(
        ledger,
        Rules.causes(Stream.concat(more.stream(), flags.stream()).toList()),
        List.copyOf(notChecked),
        Rules.ALL.size() - notChecked.size());
  }

  @SuppressWarnings(
      "ReferenceEquality") // Snapshots share the state of a node that has not changed.
  private boolean isOf(NodeState state) {
    return ledger.state() == state;
  }

  /**
   * Live rules never see a cAdvisor reply that is stale, or was read only because the node was
   * selected.
   */
  private static NodeView view(Ledger ledger, Scene scene, Moment moment) {
    NodeView whole = new NodeView(ledger, scene, moment);
    NodeState state = ledger.state();
    if (state.cadvisor().value() == null) {
      return whole;
    }
    String unusable = whole.unusable(state.cadvisor());
    if (unusable == null && (!scene.live() || Suspects.needsCadvisor(state))) {
      return whole;
    }
    Part<Cadvisor> hidden =
        Part.missing(
            unusable == null
                ? Status.absent(Origin.CADVISOR)
                : Status.of(Status.State.FAILED, Origin.CADVISOR, "has no recent reply"));
    return new NodeView(
        Ledger.of(
            new NodeState(
                state.node(),
                state.pods(),
                state.config(),
                state.summary(),
                hidden,
                state.host(),
                state.described(),
                state.events(),
                state.podEnded(),
                state.changed())),
        scene,
        moment);
  }
}
