package dev.plimsoll.source.prometheus;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The PromQL. Before anything is added up, each thing is reduced to its one newest sample, so
 * replicas of Prometheus, a second scrape job and a restarted container's old series count once.
 *
 * @param exported the labels of kube-state-metrics that a scrape renamed to {@code exported_...}
 */
record Queries(Matchers cluster, Set<String> exported) {
  /** Seconds after which a sample no longer stands for a moment. */
  static final int MAX_AGE = 180;

  /** Seconds behind its neighbours at which a series is taken to have ended. */
  static final int MAX_LAG = 60;

  static final String ALL_PODS = ".*[/-]kubepods(\\.slice)?";
  static final String KUBELET = "/.+/kubelet(\\.service)?";
  static final String RUNTIME = "/.+/(containerd|crio)(\\.service)?";
  static final List<String> CLUSTER_LABELS = List.of("cluster", "cluster_name", "k8s_cluster_name");
  static final List<String> EXPORTABLE = List.of("node", "namespace", "pod", "container");

  private static final String WORKING_SET = "container_memory_working_set_bytes";
  private static final String TARGET = "node,instance";
  private static final String POD = "namespace,pod,uid";
  private static final String CONTAINER = POD + ",container";
  private static final String MEMORY = "resource=\"memory\"";
  private static final String IN_A_POD = "pod!=\"\"";
  private static final String LAST_EXIT = "kube_pod_container_status_last_terminated_";

  /** How many nodes there are at each moment, and of which clusters. */
  Map<Query, String> survey() {
    String nodes = recent(cluster.select("kube_node_status_capacity", MEMORY));
    String machines = recent(cluster.select("machine_memory_bytes"));
    String renamed =
        EXPORTABLE.stream()
            .map(
                label ->
                    "label_replace(count("
                        + cluster.select(
                            label.equals("container") ? "kube_pod_container_info" : "kube_pod_info",
                            "exported_" + label + "!=\"\"")
                        + "),\"label\",\""
                        + label
                        + "\",\"\",\"\")")
            .collect(Collectors.joining(" or "));
    return Map.of(
        Query.NODE_COUNT,
            "count(max by(node,exported_node)("
                + nodes
                + ")) or count(max by("
                + TARGET
                + ")("
                + machines
                + "))",
        Query.CLUSTERS,
            "count by(" + String.join(",", CLUSTER_LABELS) + ")(" + nodes + " or " + machines + ")",
        Query.EXPORTED, renamed);
  }

  /** A few series for each node, whatever the number of pods. */
  Map<Query, String> fleet() {
    Map<Query, String> queries = new EnumMap<>(Query.class);
    String resources = "resource=~\"memory|cpu|pods|hugepages_.+\"";
    queries.put(Query.CAPACITY, state("kube_node_status_capacity", "node,resource", "", resources));
    queries.put(
        Query.ALLOCATABLE, state("kube_node_status_allocatable", "node,resource", "", resources));
    queries.put(
        Query.INFO,
        state(
            "kube_node_info",
            "node",
            ",kubelet_version,kernel_version,container_runtime_version,os_image,internal_ip"));
    queries.put(Query.LABELS, renamed(cluster.select("kube_node_labels")));
    queries.put(Query.ROLES, state("kube_node_role", "node,role", ""));
    queries.put(
        Query.CONDITIONS,
        state(
                "kube_node_status_condition",
                "node,condition,status",
                "",
                "condition=~\"Ready|MemoryPressure\"")
            + "==1");
    queries.put(Query.TAINTS, state("kube_node_spec_taint", "node,key,effect", ",value"));
    queries.put(Query.CORDONED, state("kube_node_spec_unschedulable", "node", "") + "==1");
    queries.put(Query.CREATED, state("kube_node_created", "node", ""));
    queries.put(Query.DELETING, state("kube_node_deletion_timestamp", "node", ""));

    // A request above allocatable is a resize that was refused; what the pod holds is not stored.
    String feasible =
        "<=on(node) group_left() " + highest("node", "kube_node_status_allocatable", MEMORY);
    queries.put(Query.REQUESTS, perNode(effective("requests"), feasible));
    queries.put(Query.LIMITS, perNode(effective("limits"), ""));
    queries.put(Query.OVERHEAD, perNode(highest(POD, "kube_pod_overhead_memory_bytes"), ""));
    queries.put(Query.POD_COUNT, "count by(node)(" + counted() + ")");

    String[] cgroups = {
      "pod=\"\"", "id=~" + Matchers.quote(String.join("|", "/", ALL_PODS, KUBELET, RUNTIME))
    };
    String cgroup = TARGET + ",id";
    queries.put(
        Query.SAMPLED,
        "max by(" + cgroup + ")(" + recent(cluster.select(WORKING_SET, cgroups)) + ")");
    Map.of(
            Query.WORKING_SET,
            WORKING_SET,
            Query.RSS,
            "container_memory_rss",
            Query.USAGE,
            "container_memory_usage_bytes",
            Query.CACHE,
            "container_memory_cache",
            Query.SWAP,
            "container_memory_swap",
            Query.CGROUP_LIMIT,
            "container_spec_memory_limit_bytes")
        .forEach(
            (query, metric) -> queries.put(query, newest(cluster.select(metric, cgroups), cgroup)));
    Map.of(
            Query.MACHINE_MEMORY,
            "machine_memory_bytes",
            Query.MACHINE_SWAP,
            "machine_swap_bytes",
            Query.HOST_TOTAL,
            "node_memory_MemTotal_bytes",
            Query.HOST_ANON,
            "node_memory_AnonPages_bytes",
            Query.HOST_CACHED,
            "node_memory_Cached_bytes",
            Query.HOST_BUFFERS,
            "node_memory_Buffers_bytes",
            Query.HOST_INACTIVE_FILE,
            "node_memory_Inactive_file_bytes",
            Query.HOST_SWAP_TOTAL,
            "node_memory_SwapTotal_bytes",
            Query.HOST_SWAP_FREE,
            "node_memory_SwapFree_bytes")
        .forEach((query, metric) -> queries.put(query, newest(cluster.select(metric), TARGET)));
    queries.put(
        Query.HOST_NAME, "max by(instance,nodename)(" + cluster.select("node_uname_info") + ")");
    return queries;
  }

  /** For nodes without the pods cgroup: each pod's own cgroup or, failing that, its containers. */
  Map<Query, String> podSums() {
    return Map.of(
        Query.POD_SUM,
            "sum by("
                + TARGET
                + ")("
                + podCgroups(WORKING_SET, IN_A_POD)
                + " or sum by("
                + TARGET
                + ",namespace,pod)("
                + containers(WORKING_SET, IN_A_POD)
                + "))",
        Query.POD_SUM_SAMPLED,
            "max by(" + TARGET + ")(" + recent(cluster.select(WORKING_SET, IN_A_POD)) + ")");
  }

  /**
   * One node's pods.
   *
   * @param kubelet a matcher for the node's cAdvisor series; null where it has none
   */
  Map<Query, String> podsOf(String node, @Nullable String kubelet) {
    String here = Matchers.equal(nodeLabel(), node);
    String only = " and on(" + POD + ") " + renamed(cluster.select("kube_pod_info", here));
    String resources = "resource=~\"memory|cpu\"";
    Map<Query, String> queries = new EnumMap<>(Query.class);
    queries.put(
        Query.POD_INFO,
        "max by(" + POD + ",created_by_kind,created_by_name,priority_class)(" + listed(here) + ")");
    queries.put(Query.POD_PHASE, highest(POD + ",phase", "kube_pod_status_phase") + "==1" + only);
    queries.put(
        Query.POD_QOS, highest(POD + ",qos_class", "kube_pod_status_qos_class") + "==1" + only);
    queries.put(Query.POD_CREATED, highest(POD, "kube_pod_created") + only);
    queries.put(Query.POD_OVERHEAD, highest(POD, "kube_pod_overhead_memory_bytes") + only);
    queries.put(Query.CONTAINERS, highest(CONTAINER, "kube_pod_container_info") + only);
    queries.put(
        Query.INIT_CONTAINERS,
        highest(CONTAINER + ",restart_policy", "kube_pod_init_container_info") + only);
    Map.of(
            Query.CONTAINER_REQUESTS,
            "container_resource_requests",
            Query.CONTAINER_LIMITS,
            "container_resource_limits",
            Query.INIT_REQUESTS,
            "init_container_resource_requests",
            Query.INIT_LIMITS,
            "init_container_resource_limits")
        .forEach(
            (query, metric) ->
                queries.put(
                    query,
                    highest(CONTAINER + ",resource", "kube_pod_" + metric, resources) + only));
    queries.put(
        Query.RESTARTS, highest(CONTAINER, "kube_pod_container_status_restarts_total") + only);
    queries.put(
        Query.EXIT_REASON, state(LAST_EXIT + "reason", CONTAINER, ",reason") + "==1" + only);
    queries.put(Query.EXIT_CODE, state(LAST_EXIT + "exitcode", CONTAINER, "") + only);
    queries.put(Query.EXIT_TIME, highest(CONTAINER, LAST_EXIT + "timestamp") + only);
    if (kubelet != null) {
      String scope = IN_A_POD + "," + kubelet;
      Map.of(
              Query.POD_WORKING_SET,
              WORKING_SET,
              Query.POD_RSS,
              "container_memory_rss",
              Query.POD_USAGE,
              "container_memory_usage_bytes",
              Query.POD_CACHE,
              "container_memory_cache",
              Query.POD_SWAP,
              "container_memory_swap")
          .forEach(
              (query, metric) ->
                  queries.put(
                      query, podCgroups(metric, scope) + " or " + containers(metric, scope)));
    }
    return queries;
  }

  /**
   * For each pod: its containers and sidecars together, or its largest init container if that is
   * more.
   */
  private String effective(String kind) {
    String apps = highest(CONTAINER, "kube_pod_container_resource_" + kind, MEMORY);
    String inits = highest(CONTAINER, "kube_pod_init_container_resource_" + kind, MEMORY);
    String sidecars =
        inits
            + " and "
            + highest(CONTAINER, "kube_pod_init_container_info", "restart_policy=\"Always\"");
    return "max by("
        + POD
        + ")(sum by("
        + POD
        + ")("
        + apps
        + " or ("
        + sidecars
        + ")) or "
        + inits
        + ")";
  }

  private String perNode(String perPod, String filter) {
    return "sum by(node)("
        + perPod
        + " * on("
        + POD
        + ") group_left(node) "
        + counted()
        + filter
        + ")";
  }

  /** 1 for each pod that the scheduler counts, labelled with its node. */
  private String counted() {
    String on = " on(" + POD + ") ";
    String phase = "kube_pod_status_phase";
    return "(topk by("
        + POD
        + ")(1,max by(node,"
        + POD
        + ")("
        + listed(nodeLabel() + "!=\"\"")
        + "))"
        + " and"
        + on
        + highest(POD, phase, "phase=~\"Pending|Running|Unknown\"")
        + "==1"
        + " unless"
        + on
        + highest(POD, phase, "phase=~\"Succeeded|Failed\"")
        + "==1)";
  }

  /** The pods of the latest scrapes. Without staleness markers, deleted ones linger for minutes. */
  private String listed(String matcher) {
    String pods = cluster.select("kube_pod_info", matcher);
    return renamed(
        "("
            + pods
            + " and timestamp("
            + pods
            + ")>scalar(max(timestamp("
            + cluster.select("kube_node_status_capacity", MEMORY)
            + ")))-"
            + MAX_LAG
            + ")");
  }

  private String podCgroups(String metric, String scope) {
    return living(
        cluster.select(
            metric, scope, "container=\"\"", "id=~\".*pod[0-9a-f_-]{32,36}([.]slice)?\""),
        TARGET + ",namespace,pod");
  }

  private String containers(String metric, String scope) {
    return living(
        cluster.select(metric, scope, "container!=\"\"", "container!=\"POD\""),
        TARGET + ",namespace,pod,container");
  }

  /** cAdvisor stamps its own samples, so Prometheus never marks a dead cgroup's series as ended. */
  private static String living(String series, String keys) {
    String alive =
        "max by("
            + keys
            + ")(timestamp("
            + series
            + "))>on("
            + TARGET
            + ") group_left() (max by("
            + TARGET
            + ")("
            + recent(series)
            + ")-"
            + MAX_LAG
            + ")";
    return "max by(" + keys + ")(" + sampledAt(series, keys, alive) + ")";
  }

  private static String newest(String series, String keys) {
    return "max by(" + keys + ")(" + newestSeries(series, keys) + ")";
  }

  /** The newest sample of a kube-state-metrics series for each key, with further labels kept. */
  private String state(String metric, String keys, String kept, String... matchers) {
    String stored =
        Stream.of(keys.split(",", -1))
            .map(key -> exported.contains(key) ? "exported_" + key : key)
            .collect(Collectors.joining(","));
    return "max by("
        + keys
        + kept
        + ")("
        + renamed("(" + newestSeries(cluster.select(metric, matchers), stored) + ")")
        + ")";
  }

  private String highest(String keys, String metric, String... matchers) {
    return "max by(" + keys + ")(" + renamed(cluster.select(metric, matchers)) + ")";
  }

  private static String newestSeries(String series, String keys) {
    return sampledAt(series, keys, "max by(" + keys + ")(" + recent(series) + ")");
  }

  private static String sampledAt(String series, String keys, String times) {
    return series + " and timestamp(" + series + ")==on(" + keys + ") group_left() (" + times + ")";
  }

  /** The times of the samples that are recent enough. */
  private static String recent(String series) {
    return "timestamp(" + series + ")>time()-" + MAX_AGE;
  }

  private String nodeLabel() {
    return exported.contains("node") ? "exported_node" : "node";
  }

  private String renamed(String series) {
    String restored = series;
    for (String label : EXPORTABLE) {
      if (exported.contains(label)) {
        restored =
            "label_replace("
                + restored
                + ",\""
                + label
                + "\",\"$1\",\"exported_"
                + label
                + "\",\"(.*)\")";
      }
    }
    return restored;
  }
}
