package dev.plimsoll.accounting.eviction;

import static java.util.Objects.requireNonNullElse;

import dev.plimsoll.accounting.Ledger;
import dev.plimsoll.accounting.PodAccount;
import dev.plimsoll.model.KubeVersion;
import dev.plimsoll.model.NodeState;
import dev.plimsoll.model.Origin;
import dev.plimsoll.model.Pod;
import dev.plimsoll.model.PodName;
import dev.plimsoll.model.PodStatus;
import dev.plimsoll.model.Status;
import dev.plimsoll.model.spec.Quantity;
import dev.plimsoll.text.Bytes;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The order in which a node's kubelet would evict pods for memory. QoS class and swap play no part.
 *
 * @param places first victim first; empty where the order is unknown
 * @param exempt the critical pods, which the kubelet skips
 * @param unknown why there is no order; empty where there is one
 * @param caveat why the kubelet's own order may differ; empty where nothing suggests so
 * @param whole whether every pod of the node has its place
 */
public record EvictionOrder(
    List<Place> places, List<Exempt> exempt, String unknown, String caveat, boolean whole) {
  private static final Comparator<Place> KUBELET =
      Comparator.comparing(Place::group)
          .thenComparingInt(Place::priority)
          .thenComparing(Place::excess, Comparator.reverseOrder());

  public static EvictionOrder of(Ledger ledger) {
    NodeState state = ledger.state();
    List<Exempt> exempt =
        ledger.pods().stream()
            .filter(account -> account.pod().critical())
            .map(Exempt::new)
            .toList();
    String unknown = unknown(ledger);
    if (!unknown.isEmpty()) {
      return new EvictionOrder(List.of(), exempt, unknown, "", false);
    }
    List<Place> places =
        ranking(ledger).stream().filter(place -> !place.account().pod().critical()).toList();
    boolean whole =
        listed(state) && places.stream().noneMatch(place -> place.group() == Group.NOT_IN_SOURCE);
    return new EvictionOrder(places, exempt, "", caveat(state), whole);
  }

  /** The list that the kubelet logs: it ranks critical pods too, and skips them afterwards. */
  public static List<Place> ranking(Ledger ledger) {
    boolean kubeletsOwn = ledger.state().summary().status().origin() == Origin.SUMMARY;
    KubeVersion version = ledger.node().version();
    return ledger.pods().stream()
        .map(account -> Place.of(account, version, kubeletsOwn))
        .sorted(KUBELET)
        .toList();
  }

  public boolean known() {
    return unknown.isEmpty();
  }

  /** The pods, first victim first; null unless the whole order is known. */
  public @Nullable List<PodName> names() {
    return whole ? places.stream().map(place -> place.account().pod().name()).toList() : null;
  }

  /** What to say beside the order: why there is none, or its rule and any doubt. */
  public String remark() {
    if (!known()) {
      return "The order is unknown (" + unknown + ").";
    }
    String rule =
        places.isEmpty()
            ? "There is no pod that the kubelet may evict."
            : "Pods over their request go first, then lower priority, then the larger excess. QoS"
                + " class plays no part.";
    return caveat.isEmpty() ? rule : caveat + " " + rule;
  }

  /** Why the pod at this index of {@link #places} stands there, against the pod before it. */
  public String reason(int index) {
    Place place = places.get(index);
    Place before = index == 0 ? null : places.get(index - 1);
    Place after = index + 1 == places.size() ? null : places.get(index + 1);
    String why;
    if (place.group() == Group.NOT_IN_SOURCE) {
      return place.standing();
    } else if (before != null && before.group() == place.group()) {
      if (before.priority() != place.priority()) {
        why = "higher priority (" + place.priority() + ")";
      } else if (before.excess() == place.excess()) {
        why = "tied with the pod before it";
      } else {
        why =
            place.group() == Group.OVER_REQUEST
                ? "same priority, less far over"
                : "same priority, further under";
      }
    } else if (place.group() == Group.NO_STATISTICS) {
      why = "such pods go first";
    } else if (after != null && after.group() == place.group()) {
      why =
          after.priority() != place.priority()
              ? "the lowest priority ("
                  + place.priority()
                  + ") of the pods "
                  + place.group().label()
              : (place.group() == Group.OVER_REQUEST ? "the furthest over" : "the closest to it")
                  + " at the lowest priority ("
                  + place.priority()
                  + ")";
    } else {
      why =
          "the only pod "
              + (place.group() == Group.OVER_REQUEST ? "over" : "within")
              + " its request";
    }
    return place.standing() + "; " + why;
  }

  private static String unknown(Ledger ledger) {
    NodeState state = ledger.state();
    Status pods = state.pods().status();
    if (state.pods().value() == null || (!listed(state) && ledger.pods().isEmpty())) {
      return pods.describe();
    }
    if (ledger.pods().stream().allMatch(account -> account.pod().critical())) {
      return "";
    }
    Status usage = state.summary().status();
    if (state.summary().value() == null) {
      return usage.describe();
    }
    boolean noneRuns =
        ledger.pods().stream()
            .noneMatch(account -> account.pod().status().phase() == PodStatus.Phase.RUNNING);
    boolean measured =
        ledger.pods().stream()
            .anyMatch(account -> requireNonNullElse(account.stats().workingSet(), 0L) != 0);
    return measured || (noneRuns && usage.origin() == Origin.SUMMARY)
        ? ""
        : usage.origin().label() + " has no working set for any of the node's pods";
  }

  /** Whether the pod list is whole, or was when it was last read. */
  private static boolean listed(NodeState state) {
    return state.pods().status().isComplete()
        || (state.pods().stale() && state.pods().status().time() != null);
  }

  private static String caveat(NodeState state) {
    Status usage = state.summary().status();
    if (!listed(state)) {
      return "The order is approximate, and only of the pods that are known ("
          + state.pods().status().describe()
          + ")."
          + (state.pods().status().origin() == Origin.PROMETHEUS
              ? " Priorities below the system classes are unknown, and taken as 0."
              : "");
    }
    if (state.summary().stale() || state.pods().stale()) {
      return "These are the last known figures ("
          + (state.summary().stale() ? usage : state.pods().status()).describe()
          + ").";
    }
    return usage.origin() == Origin.SUMMARY || state.summary().value() == null
        ? ""
        : "Working sets are from "
            + usage.origin().label()
            + "; the kubelet ranks by its Summary, so close places may differ.";
  }

  /**
   * One pod's place.
   *
   * @param request the request that eviction compares with, which can differ from the scheduler's
   * @param workingSet null where there are no statistics
   */
  public record Place(PodAccount account, Group group, long request, @Nullable Long workingSet) {
    static Place of(PodAccount account, KubeVersion version, boolean kubeletsOwn) {
      Quantity request = EvictionRequest.of(account.pod(), version);
      Long workingSet = account.stats().workingSet();
      Group group;
      if (workingSet == null && !kubeletsOwn) {
        group = Group.NOT_IN_SOURCE;
      } else if (account.usage() == null) {
        group = Group.NO_STATISTICS;
      } else {
        group =
            Quantity.of(requireNonNullElse(workingSet, 0L)).compareTo(request) > 0
                ? Group.OVER_REQUEST
                : Group.WITHIN_REQUEST;
      }
      return new Place(account, group, request.value(), workingSet);
    }

    public int priority() {
      return account.pod().spec().priority();
    }

    /**
     * Working set less request, as the kubelet compares them; zero for a pod without statistics.
     */
    public long excess() {
      return group == Group.OVER_REQUEST || group == Group.WITHIN_REQUEST
          ? requireNonNullElse(workingSet, 0L) - request
          : 0;
    }

    /** {@code 150 MiB over its 50 MiB request}. */
    public String standing() {
      String size = Bytes.brief(Math.abs(excess()));
      return switch (group) {
        case NO_STATISTICS -> "The kubelet has no statistics for it";
        case NOT_IN_SOURCE -> "Its working set is not in the data, so its place is unknown";
        case OVER_REQUEST ->
            request == 0
                ? "Uses " + size + " and requests nothing"
                : size + " over its " + Bytes.brief(request) + " request";
        case WITHIN_REQUEST ->
            workingSet == null
                ? "Its statistics have no working set, which the kubelet takes as zero"
                : size + " under its " + Bytes.brief(request) + " request";
      };
    }
  }

  /** A pod that the kubelet never evicts. */
  public record Exempt(PodAccount account) {
    public String reason() {
      Pod pod = account.pod();
      return "Never evicted: "
          + (pod.staticUid() != null ? "a static pod" : "system-critical priority");
    }
  }

  /** The first thing that the kubelet sorts by. */
  public enum Group {
    NO_STATISTICS("without statistics"),
    OVER_REQUEST("over their request"),
    WITHIN_REQUEST("within their request"),
    /** The source is not the kubelet's Summary and lacks this pod, so it cannot be placed. */
    NOT_IN_SOURCE("missing from the data");

    private final String label;

    Group(String label) {
      this.label = label;
    }

    public String label() {
      return label;
    }
  }
}
