package dev.plimsoll.view;

import dev.plimsoll.model.KubeletConfig;
import dev.plimsoll.model.Node;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A node's settings and state as named lines of text, which can be compared one by one. */
final class NodeFacts {
  private NodeFacts() {}

  static Map<String, String> of(Node node) {
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("UID", node.uid());
    facts.put("Boot ID", node.info().bootId());
    node.conditions().forEach(condition -> facts.put(condition.type(), condition.status()));
    facts.put("Cordoned", node.unschedulable() ? "yes" : "no");
    facts.put("Being deleted", node.deleting() ? "yes" : "no");
    facts.put("Kubelet", node.info().kubeletVersion());
    facts.put("Kernel", node.info().kernel());
    facts.put("Runtime", node.info().runtime());
    node.taints().forEach(taint -> facts.put("Taint " + taint, "set"));
    new TreeMap<>(node.labels())
        .forEach((key, value) -> facts.put("Label " + key, value.isEmpty() ? "set" : value));
    return facts;
  }

  /** Under the names that the kubelet's config file gives them. */
  static Map<String, String> of(KubeletConfig config) {
    Map<String, String> facts = new LinkedHashMap<>();
    KubeletConfig.Enforcement enforcement = config.enforcement();
    putAll(facts, "kubeReserved", config.kubeReserved());
    putAll(facts, "systemReserved", config.systemReserved());
    putAll(facts, "evictionHard", config.eviction().hard());
    putAll(facts, "evictionSoft", config.eviction().soft());
    putAll(facts, "evictionSoftGracePeriod", config.eviction().softGracePeriod());
    putAll(facts, "evictionMinimumReclaim", config.eviction().minimumReclaim());
    facts.put(
        "enforceNodeAllocatable",
        enforcement.enforced().stream().sorted().collect(Collectors.joining(", ")));
    facts.put("cgroupsPerQOS", String.valueOf(enforcement.cgroupsPerQos()));
    facts.put("kubeReservedCgroup", enforcement.kubeReservedCgroup());
    facts.put("systemReservedCgroup", enforcement.systemReservedCgroup());
    facts.put("kubeletCgroups", enforcement.kubeletCgroups());
    facts.put("cgroupDriver", enforcement.cgroupDriver());
    facts.put("reservedSystemCPUs", enforcement.reservedSystemCpus());
    facts.put("memorySwap.swapBehavior", config.swapBehavior());
    facts.put("failSwapOn", String.valueOf(config.failSwapOn()));
    facts.put("maxPods", String.valueOf(config.maxPods()));
    facts.put("memoryManagerPolicy", config.memoryManagerPolicy());
    facts.put("reservedMemory", Objects.toString(config.reservedMemory(), ""));
    facts.put("memoryThrottlingFactor", Objects.toString(config.memoryThrottlingFactor(), ""));
    facts.put(
        "--experimental-allocatable-ignore-eviction",
        String.valueOf(config.ignoreEvictionInAllocatable()));
    putAll(facts, "featureGates", config.featureGates());
    return facts;
  }

  private static void putAll(Map<String, String> facts, String setting, Map<String, ?> values) {
    new TreeMap<>(values).forEach((key, value) -> facts.put(setting + "." + key, value.toString()));
  }
}
