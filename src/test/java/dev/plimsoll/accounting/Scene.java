package dev.plimsoll.accounting;

import dev.plimsoll.model.Cadvisor;
import dev.plimsoll.model.HostFacts;
import dev.plimsoll.model.NodeState;
import dev.plimsoll.model.Origin;
import dev.plimsoll.model.Part;
import dev.plimsoll.model.Pod;
import dev.plimsoll.model.Status;
import dev.plimsoll.testing.Given;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Builds one node's state for a test, part by part, from JSON with ' for ". */
public record Scene(NodeState state) {
  /** A Linux node of this version, with no pods and nothing from its kubelet. */
  public static Scene node(int minor, String capacity, String allocatable) {
    return node(minor, "linux", "'memory':'" + capacity + "'", allocatable);
  }

  public static Scene node(int minor, String system, String capacities, String allocatable) {
    return new Scene(
        Given.state(
            Given.node(
                "{'kind':'Node','metadata':{'name':'n','uid':'uid-n'},'status':{'capacity':{%s},'allocatable':{'memory':'%s'},'nodeInfo':{'kubeletVersion':'v1.%d.0','operatingSystem':'%s'}}}"
                    .formatted(capacities, allocatable, minor, system))));
  }

  public Scene config(String settings) {
    return new Scene(state.withConfig(Part.of(Given.config(settings), Origin.CONFIGZ, null)));
  }

  public Scene pods(Pod... pods) {
    return new Scene(state.withPods(Part.of(List.of(pods), Origin.PODS, null)));
  }

  public Scene summary(String json) {
    return new Scene(state.withSummary(Part.of(Given.summary(json), Origin.SUMMARY, null)));
  }

  /** A Summary of the node and the pods cgroup, each with its limit and working set. */
  public Scene usage(long capacity, long node, long podsLimit, long pods) {
    return summary(
        "{'node':{%s,'systemContainers':[{'name':'pods',%s}]}}"
            .formatted(memory(capacity, node), memory(podsLimit, pods)));
  }

  /** A Summary in which each pod of the map has this working set. */
  public Scene workingSets(Map<String, Long> pods) {
    return summary(
        "{'node':{'memory':{'workingSetBytes':1}},'pods':["
            + pods.entrySet().stream()
                .map(
                    pod ->
                        "{'podRef':{'namespace':'default','name':'%1$s','uid':'uid-%1$s'},'memory':{'workingSetBytes':%2$d}}"
                            .formatted(pod.getKey(), pod.getValue()))
                .collect(Collectors.joining(","))
            + "]}");
  }

  public Scene cadvisor(@Nullable Cadvisor cadvisor) {
    return with(
        cadvisor == null
            ? Part.missing(Status.absent(Origin.CADVISOR))
            : Part.of(cadvisor, Origin.CADVISOR, null),
        state.host());
  }

  public Scene host(HostFacts host) {
    return with(state.cadvisor(), host);
  }

  public Ledger ledger() {
    return Ledger.of(state);
  }

  /** A container with this memory request. */
  public static String container(String name, String request) {
    return "{'name':'%s','resources':{'requests':{'memory':'%s'}}}".formatted(name, request);
  }

  public static String sidecar(String name, String request) {
    return container(name, request).replaceFirst("\\{", "{'restartPolicy':'Always',");
  }

  /** A running pod with these members in its spec. */
  public static Pod pod(String name, String spec) {
    return Given.pod(name, "{'nodeName':'n'," + spec + "}", "{'phase':'Running'}");
  }

  private Scene with(Part<Cadvisor> cadvisor, HostFacts host) {
    return new Scene(
        new NodeState(
            state.node(),
            state.pods(),
            state.config(),
            state.summary(),
            cadvisor,
            host,
            state.described(),
            state.events(),
            state.podEnded(),
            state.changed()));
  }

  private static String memory(long limit, long workingSet) {
    return "'memory':{'availableBytes':%s,'workingSetBytes':%d}"
        .formatted(Long.toUnsignedString(limit - workingSet), workingSet);
  }
}
