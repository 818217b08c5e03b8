package dev.plimsoll.history;

import dev.plimsoll.model.KubeletConfig;
import dev.plimsoll.model.Node;
import dev.plimsoll.model.NodeState;
import dev.plimsoll.model.Snapshot;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Marks nodes that come and go, and changes to their size, version and kubelet config. */
final class NodeMarks {
  private Map<String, Known> known = Map.of();
  private boolean listed;

  void compare(Snapshot snapshot, Instant time, Consumer<TimelineMark> sink) {
    boolean whole = snapshot.nodeList().isComplete();
    Map<String, Known> now = new TreeMap<>();
    for (NodeState state : snapshot.nodes()) {
      Known before = known.get(state.name());
      KubeletConfig config = state.config().value();
      if (before == null || !before.node().uid().equals(state.node().uid())) {
        if (listed) {
          sink.accept(
              TimelineMark.of(
                  time,
                  TimelineMark.Kind.NODE_ADDED,
                  state.name(),
                  null,
                  before == null ? "it joined the cluster" : "a new node took the name"));
        }
      } else {
        List<String> changes = changes(before, state.node(), config);
        if (!changes.isEmpty()) {
          sink.accept(
              TimelineMark.of(
                  time,
                  TimelineMark.Kind.CONFIG_CHANGE,
                  state.name(),
                  null,
                  String.join("; ", changes)));
        }
        config = config == null ? before.config() : config;
      }
      now.put(state.name(), new Known(state.node(), config));
    }
    known.forEach(
        (name, node) -> {
          if (!whole) {
            now.putIfAbsent(name, node);
          } else if (!now.containsKey(name)) {
            sink.accept(
                TimelineMark.of(
                    time, TimelineMark.Kind.NODE_REMOVED, name, null, "it left the cluster"));
          }
        });
    known = now;
    listed |= whole;
  }

  private static List<String> changes(Known before, Node node, @Nullable KubeletConfig config) {
    List<String> changes = new ArrayList<>();
    KubeletConfig old = before.config();
    if (old != null && config != null && !old.equals(config)) {
      differences(settings(old), settings(config), changes);
      if (changes.isEmpty()) {
        changes.add("the kubelet's config changed");
      }
    }
    if (!before.node().allocatable().isEmpty() && !before.node().equals(node)) {
      differences(facts(before.node()), facts(node), changes);
    }
    return changes;
  }

  private static void differences(
      Map<String, String> before, Map<String, String> after, List<String> changes) {
    Set<String> names = new TreeSet<>(before.keySet());
    names.addAll(after.keySet());
    for (String name : names) {
      String old = before.getOrDefault(name, "");
      String now = after.getOrDefault(name, "");
      if (!old.equals(now)) {
        changes.add(
            name + " " + (old.isEmpty() ? "unset" : old) + " → " + (now.isEmpty() ? "unset" : now));
      }
    }
  }

  private static Map<String, String> settings(KubeletConfig config) {
    Map<String, String> settings = new HashMap<>();
    Map.of(
            "kubeReserved",
            config.kubeReserved(),
            "systemReserved",
            config.systemReserved(),
            "evictionHard",
            config.eviction().hard(),
            "evictionSoft",
            config.eviction().soft(),
            "evictionSoftGracePeriod",
            config.eviction().softGracePeriod(),
            "evictionMinimumReclaim",
            config.eviction().minimumReclaim())
        .forEach(
            (setting, values) ->
                values.forEach((key, value) -> settings.put(setting + "." + key, value)));
    settings.put("enforceNodeAllocatable", String.join(",", config.enforcement().enforced()));
    settings.put("swapBehavior", config.swapBehavior());
    settings.put("maxPods", Integer.toString(config.maxPods()));
    settings.put("memoryManagerPolicy", config.memoryManagerPolicy());
    return settings;
  }

  private static Map<String, String> facts(Node node) {
    return Map.of(
        "capacity",
        Objects.toString(node.capacity().memory(), ""),
        "allocatable",
        Objects.toString(node.allocatable().memory(), ""),
        "kubelet",
        node.info().kubeletVersion());
  }

  private record Known(Node node, @Nullable KubeletConfig config) {}
}
