package dev.plimsoll.source.cluster;

import dev.plimsoll.model.CgroupStats;
import dev.plimsoll.model.NodeState;
import dev.plimsoll.model.Origin;
import dev.plimsoll.model.Part;
import dev.plimsoll.model.PodName;
import dev.plimsoll.model.Snapshot;
import dev.plimsoll.model.Status;
import dev.plimsoll.model.Summary;
import dev.plimsoll.source.cluster.ApiFailure.Kind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Working sets from metrics.k8s.io, for nodes whose kubelets may not be read. One thread reads at a
 * time.
 */
final class MetricsFallback {
  static final String API = "/apis/metrics.k8s.io/v1beta1";

  private final ApiClient client;
  private volatile boolean serving;

  MetricsFallback(ApiClient client) {
    this.client = client;
  }

  /** Whether the last read gave any usage. */
  boolean serving() {
    return serving;
  }

  /** A part for each of the named nodes. The snapshot says where the pods run. */
  Map<String, Part<Summary>> read(Set<String> names, Snapshot snapshot)
      throws InterruptedException {
    Map<String, Part<Summary>> parts = new HashMap<>();
    try {
      ApiClient.Reply<Map<String, CgroupStats>> nodes =
          client.json(query("/nodes"), MetricsReader::nodes);
      Map<PodName, Summary.PodStats> pods = pods();
      for (NodeState state : snapshot.nodes()) {
        CgroupStats usage = nodes.value().get(state.name());
        if (names.contains(state.name())) {
          List<Summary.PodStats> own =
              state.knownPods().stream()
                  .filter(pod -> !pod.finished())
                  .map(pod -> pods.get(pod.name()))
                  .filter(Objects::nonNull)
                  .toList();
          parts.put(
              state.name(),
              usage == null
                  ? without("has no figures for this node")
                  : Part.of(
                      new Summary(state.name(), null, usage, Map.of(), own),
                      Origin.METRICS_API,
                      nodes.time()));
        }
      }
      serving = parts.values().stream().anyMatch(part -> part.value() != null);
    } catch (ApiFailure failure) {
      serving = false;
      Part<Summary> none =
          without(
              failure.is(Kind.NOT_FOUND)
                  ? "is not installed"
                  : failure.is(Kind.FORBIDDEN)
                      ? "is forbidden too"
                      : "failed: " + failure.reason());
      names.forEach(name -> parts.put(name, none));
    }

    return parts;
  }

  /** Marks its figures as no longer current. */
  Map<String, Part<Summary>> stale(Set<String> names, String why) {
    Part<Summary> part = Part.missing(Status.of(Status.State.FAILED, Origin.METRICS_API, why));
    return serving ? names.stream().collect(Collectors.toMap(name -> name, _ -> part)) : Map.of();
  }

  private Map<PodName, Summary.PodStats> pods() throws InterruptedException {
    Map<PodName, Summary.PodStats> pods = new HashMap<>();
    if (!addPods("/pods", pods)) {
      for (String namespace : Grants.namespaces(client)) {
        addPods("/namespaces/" + Query.escape(namespace) + "/pods", pods);
      }
    }
    return pods;
  }

  /**
   * A node's own figure is worth having without its pods', whose sum is only ever a lower bound.
   */
  private boolean addPods(String path, Map<PodName, Summary.PodStats> into)
      throws InterruptedException {
    try {
      into.putAll(client.json(query(path), MetricsReader::pods).value());
      return true;
    } catch (ApiFailure failure) {
      return false;
    }
  }

  private Query query(String path) {
    return Query.api(API + path, client.pace().pageDeadline());
  }

  private Part<Summary> without(String why) {
    Status refusal = new Kubelets(client).forbidden(Origin.SUMMARY);
    return Part.missing(
        Status.of(
            refusal.state(), refusal.origin(), refusal.detail() + ", and metrics.k8s.io " + why));
  }
}
