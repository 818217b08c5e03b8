package dev.plimsoll.source.cluster.kubelet;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.plimsoll.accounting.version.KubeBehavior;
import dev.plimsoll.model.Cadvisor;
import dev.plimsoll.model.HostFacts;
import dev.plimsoll.model.KubeletConfig;
import dev.plimsoll.model.Node;
import dev.plimsoll.model.NodeState;
import dev.plimsoll.model.Origin;
import dev.plimsoll.model.Part;
import dev.plimsoll.model.Status;
import dev.plimsoll.model.Summary;
import dev.plimsoll.model.change.Change;
import dev.plimsoll.net.Backoff;
import dev.plimsoll.net.HttpFailure;
import dev.plimsoll.net.HttpFailure.Kind;
import dev.plimsoll.source.cluster.api.RequestLimits;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What to ask of one node's kubelet on each visit, and what to make of the answers. One thread
 * visits at a time.
 */
final class NodeScraper {
  private final KubeletClient kubelets;
  private final ExtraReads extraReads;
  private volatile Node node;
  private volatile boolean configInvalid = true;
  private Part<KubeletConfig> config = Part.missing(Status.absent(Origin.CONFIGZ));
  private long configDue;
  private final CadvisorSchedule cadvisor = new CadvisorSchedule();
  private volatile boolean wholeCadvisor;
  private @Nullable Fingerprint fingerprint;
  private int timeouts;
  private long silentSince;

  NodeScraper(KubeletClient kubelets, ExtraReads extraReads, Node node) {
    this.kubelets = kubelets;
    this.extraReads = extraReads;
    this.node = node;
  }

  /** What a visit would give if the kubelet refused. */
  Result refusal() {
    return new Result(
        List.of(
            new Change.ConfigRead(node.name(), Part.missing(kubelets.forbidden(Origin.CONFIGZ))),
            new Change.SummaryRead(node.name(), Part.missing(kubelets.forbidden(Origin.SUMMARY)))),
        new HttpFailure(Kind.FORBIDDEN, ""));
  }

  Node node() {
    return node;
  }

  /** Takes in a new Node object, and says whether the config must be read again. */
  boolean update(Node next) {
    boolean changed =
        !node.allocatable().equals(next.allocatable())
            || !node.capacity().equals(next.capacity())
            || !node.info().equals(next.info())
            || !Objects.equals(node.kubelet(), next.kubelet());
    node = next;
    if (changed) {
      invalidateConfig();
    }
    return changed;
  }

  void invalidateConfig() {
    configInvalid = true;
  }

  boolean configInvalid() {
    return configInvalid;
  }

  /** After a break in our own connection, earlier timeouts say nothing of the node. */
  void forgetTimeouts() {
    timeouts = 0;
  }

  /**
   * Reads the Summary and then whatever it calls for. All is published together, so a config is
   * never older than a Summary that contradicts it.
   */
  Result visit(Context context) throws InterruptedException {
    long started = System.nanoTime();
    boolean configWanted = configInvalid || started - configDue > 0;
    configInvalid = false;
    HttpFailure failure = null;
    Part<Summary> summary;
    try {
      summary =
          kubelets.summary(
              node, KubeBehavior.BRIEF_SUMMARY_COMPLETE.knownIn(node) && context.volumesUnwanted());
      timeouts = 0;
      Fingerprint now = Fingerprint.of(requireNonNull(summary.value()));
      configWanted =
          configWanted || !now.equals(fingerprint) || extraReads.needsConfig(state(summary));
      fingerprint = now;
    } catch (HttpFailure caught) {
      failure = caught;
      Status status = kubelets.failed(Origin.SUMMARY, caught);
      summary =
          Part.missing(
              new Status(
                  status.state(),
                  status.origin(),
                  null,
                  status.detail(),
                  countTimeout(caught, started, context)));
      // It may come back as a restarted kubelet.
      fingerprint = null;
    }
    HttpFailure unreachable =
        failure != null && !failure.is(Kind.BROKEN, Kind.NOT_FOUND, Kind.SERVER) ? failure : null;
    List<Change> changes = new ArrayList<>();
    if (configWanted) {
      config = read(Origin.CONFIGZ, kubelets::config, unreachable, context);
      configDue = nextRead(config);
      changes.add(new Change.ConfigRead(node.name(), config));
    }
    if (failure == null) {
      readCadvisor(state(summary), changes, context);
    }
    changes.add(new Change.SummaryRead(node.name(), summary));
    return new Result(changes, failure);
  }

  private void readCadvisor(NodeState state, List<Change> changes, Context context)
      throws InterruptedException {
    int nodes = context.clusterSize();
    boolean selected = context.selected();
    boolean suspect = extraReads.needsCadvisor(state);
    boolean nearLimit = extraReads.nearLimit(state);
    boolean wanted =
        context.following()
            ? cadvisor.due(System.nanoTime(), nodes, suspect, nearLimit)
            : suspect
                || (!state.windows() && nodes <= CadvisorSchedule.FEW_NODES)
                || (nearLimit && context.takeNearLimitRead());
    if (!selected && (!wanted || state.windows())) {
      return;
    }
    Part<Cadvisor> part = read(Origin.CADVISOR, kubelets::cadvisor, null, context);
    Cadvisor reply = part.value();
    wholeCadvisor = selected || suspect || nodes <= CadvisorSchedule.KEPT_WHOLE;
    cadvisor.done(System.nanoTime(), suspect, reply == null ? Long.valueOf(nextRead(part)) : null);
    changes.add(
        new Change.CadvisorRead(
            node.name(),
            reply == null || wholeCadvisor
                ? part
                : new Part<>(extraReads.signsOfKills(reply), part.status())));
  }

  boolean hasWholeCadvisor() {
    return wholeCadvisor;
  }

  private long nextRead(Part<?> part) {
    boolean failed = part.status().state() == Status.State.FAILED;
    return System.nanoTime()
        + (failed
                ? kubelets.client().limits().healthCheck().multipliedBy(6)
                : Backoff.jitter(RequestLimits.RECHECK))
            .toNanos();
  }

  private NodeState state(Part<Summary> summary) {
    return new NodeState(
        node,
        Part.missing(Status.absent(Origin.PODS)),
        config,
        summary,
        Part.missing(Status.absent(Origin.CADVISOR)),
        HostFacts.NONE,
        null,
        List.of(),
        null,
        null);
  }

  private <T> Part<T> read(
      Origin origin, KubeletClient.Read<T> read, @Nullable HttpFailure unreachable, Context context)
      throws InterruptedException {
    if (unreachable != null) {
      return Part.missing(kubelets.failed(origin, unreachable));
    }
    context.awaitTurn();
    try {
      return read.from(node);
    } catch (HttpFailure failure) {
      return Part.missing(kubelets.failed(origin, failure));
    }
  }

  /**
   * The timeouts in a row that can be blamed on this node, and not on the API server or the network
   * path to all kubelets.
   */
  private int countTimeout(HttpFailure failure, long started, Context context)
      throws InterruptedException {
    if (!failure.is(Kind.TIMEOUT) || !context.following() || !kubelets.apiServerAnswers(node)) {
      timeouts = 0;
      return 0;
    }
    silentSince = timeouts == 0 ? started : silentSince;
    timeouts++;
    return context.othersAnsweredSince(silentSince) ? timeouts : 0;
  }

  /** What a visit needs to know of the other nodes. */
  interface Context {
    /** Waits until the rate allows one more request. */
    void awaitTurn() throws InterruptedException;

    /** Whether the user is looking at this node, or has asked about a pod on it. */
    boolean selected();

    /** Whether the cluster is large, and this node is taken to have no memory-backed volume. */
    boolean volumesUnwanted();

    /** The number of nodes. A single read waits until it is known whether they are few. */
    int clusterSize() throws InterruptedException;

    /**
     * Whether a single read can afford cAdvisor for one more node with a container near its limit.
     */
    boolean takeNearLimitRead();

    /** Whether there will be further visits. */
    boolean following();

    boolean othersAnsweredSince(long nanoTime);
  }

  /** The changes to publish together, and why the Summary could not be read. */
  record Result(List<Change> changes, @Nullable HttpFailure failure) {}

  /**
   * All in a Summary that follows from the config, or that a rule holds against it. When it
   * changes, the config is read again.
   */
  private record Fingerprint(
      @Nullable Instant kubeletStarted,
      @Nullable Long podsLimit,
      @Nullable Long swap,
      Set<String> swapping) {
    static Fingerprint of(Summary summary) {
      Set<String> swapping = new HashSet<>();
      for (Summary.PodStats pod : summary.pods()) {
        if (pod.anyCgroup(stats -> requireNonNullElse(stats.swapUsage(), 0L) > 0)) {
          swapping.add(pod.uid());
        }
      }
      return new Fingerprint(
          summary.kubeletStarted(),
          summary.system(Summary.PODS).limit(),
          summary.node().swapLimit(),
          swapping);
    }
  }
}
