package dev.plimsoll.accounting;

import dev.plimsoll.model.Node;
import dev.plimsoll.model.NodeState;
import java.util.List;

/**
 * Where every byte of one node went. It depends on nothing but the node's state, so it can be kept
 * for as long as that is.
 *
 * @param pods the pods that the scheduler counts, by name
 */
public record Ledger(
    NodeState state,
    CgroupVersion cgroups,
    Allocation allocation,
    Demand demand,
    Usage usage,
    Headroom headroom,
    Swap swap,
    List<PodAccount> pods) {

  public static Ledger of(NodeState state) {
    CgroupVersion cgroups = CgroupVersion.of(state);
    Allocation allocation = Allocation.of(state);
    Usage usage = Usage.of(state, allocation);
    Swap swap = Swap.of(state, allocation, cgroups);
    List<PodAccount> pods = PodAccount.of(state, swap);
    return new Ledger(
        state,
        cgroups,
        allocation,
        Demand.of(state, allocation, pods),
        usage,
        Headroom.of(state, allocation, usage),
        swap,
        pods);
  }

  public String name() {
    return state.name();
  }

  public Node node() {
    return state.node();
  }
}
