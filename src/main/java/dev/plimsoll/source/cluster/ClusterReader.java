package dev.plimsoll.source.cluster;

import dev.plimsoll.model.Node;
import dev.plimsoll.model.Part;
import dev.plimsoll.model.Pod;
import dev.plimsoll.model.Status;
import dev.plimsoll.model.Summary;
import dev.plimsoll.model.change.Change;
import dev.plimsoll.net.HttpFailure;
import dev.plimsoll.net.HttpFailure.Kind;
import dev.plimsoll.source.Progress;
import dev.plimsoll.source.cluster.api.ApiClient;
import dev.plimsoll.source.cluster.api.ApiRequest;
import dev.plimsoll.source.cluster.api.TaskGroup;
import dev.plimsoll.source.cluster.kubeconfig.Kubeconfig;
import dev.plimsoll.source.cluster.kubelet.KubeletPoller;
import dev.plimsoll.source.cluster.kubelet.MetricsFallback;
import dev.plimsoll.source.cluster.watch.FirstPaintGate;
import dev.plimsoll.source.cluster.watch.NamespacedLists;
import dev.plimsoll.source.cluster.watch.Resource;
import dev.plimsoll.source.cluster.watch.ResourceList;
import dev.plimsoll.source.cluster.watch.Target;
import dev.plimsoll.source.cluster.watch.TargetRead;
import dev.plimsoll.text.Bytes;
import dev.plimsoll.text.Words;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads all that can be read of one cluster, once or without end. It keeps its place between runs,
 * so that a new run resumes the watches.
 */
final class ClusterReader {
  private static final Duration POLL = Duration.ofMillis(200);

  /**
   * Pod metrics come whole, so large clusters are asked less often: a second more for each so many
   * pods.
   */
  private static final int PODS_A_SECOND = 1000;

  /** So few are read in less time than a window takes to open, and cost the cluster little. */
  private static final int FEW_NODES = 50;

  private final FirstPaintGate firstPaint = new FirstPaintGate();

  private final VolumeNeeds volumes = new VolumeNeeds();

  private final ApiClient client;
  private final Observer observer;
  private final KubeletPoller kubelets;
  private final MetricsFallback metrics;
  private final ResourceList nodes;
  private final ResourceList pods;
  private final ResourceList events;
  private final List<ResourceList> namespaced;
  private final @Nullable Target target;
  private @Nullable Instant ticked;
  private volatile boolean loaded;
  private volatile boolean substituted;
  private volatile boolean guessing;

  ClusterReader(ApiClient client, Observer observer) {
    this(client, observer, Target.parse(client.scope().target()));
  }

  /** A single read is kept to what bears on the target, if there is one. */
  ClusterReader(ApiClient client, Observer observer, @Nullable Target target) {
    this.client = client;
    this.observer = observer;
    kubelets = new KubeletPoller(client, observer, this::volumesUnwanted, this::emit);
    metrics = new MetricsFallback(client);
    nodes = new ResourceList(client, Resource.NODES, firstPaint, this::nodeChanged);
    pods = new ResourceList(client, Resource.PODS, firstPaint, this::podChanged);
    events = new ResourceList(client, Resource.EVENTS, firstPaint, change -> emit(List.of(change)));
    namespaced = new NamespacedLists(client, firstPaint, change -> emit(List.of(change))).all();
    this.target = target;
  }

  FirstPaintGate firstPaint() {
    return firstPaint;
  }

  KubeletPoller kubelets() {
    return kubelets;
  }

  /**
   * Checks that the API server is there. Any reply of its own will do, even a refusal.
   *
   * @throws ApiFailure if it is not
   */
  void probe() throws InterruptedException {
    try {
      client.send(
          new ApiRequest("/version", client.limits().deadline(), Bytes.MI, ApiRequest.Plain.READ),
          InputStream::readAllBytes);
    } catch (HttpFailure failure) {
      if (!failure.is(Kind.FORBIDDEN, Kind.NOT_FOUND, Kind.BROKEN)) {
        throw failure;
      }
    }
  }

  /** Publishes the server's time. */
  void tick() {
    emit(List.of());
  }

  /** Reads everything once. The kubelets are read as the nodes arrive, and beside the pod list. */
  void readOnce(BooleanSupplier carryOn) throws InterruptedException {
    kubelets.startRound(true);
    try (TaskGroup tasks = new TaskGroup()) {
      tasks.start(this::readEverything);
      while (!tasks.await(POLL)) {
        if (!carryOn.getAsBoolean()) {
          return;
        }
      }
    }
    if (problem() == null) {
      substitute();
    }
  }

  private void readEverything() throws InterruptedException {
    guessing = true;
    try (TaskGroup tasks = new TaskGroup()) {
      tasks.start(this::listOnce);
      tasks.start(kubelets::run);
      tasks.await();
    } finally {
      guessing = false;
    }
    kubelets.visitAgain(volumes.takeWrongGuesses());
  }

  private void listOnce() throws InterruptedException {
    List<Change> around = target == null ? null : TargetRead.of(client, target);
    if (around != null) {
      for (Change change : around) {
        if (change instanceof Change.NodeSeen(Node node)) {
          kubelets.readInFull(node.name());
          kubelets.nodeChanged(change);
        } else {
          emit(List.of(change));
        }
      }
      kubelets.noMoreNodes();
      return;
    }
    try (TaskGroup tasks = new TaskGroup()) {
      tasks.start(pods::read);
      tasks.start(events::read);
      namespaced.forEach(list -> tasks.start(list::read));
      try {
        nodes.read();
        // A kubelet that is visited before the target's pods are listed must be visited again.
        if (target != null && nodes.problem() == null) {
          tasks.await();
        }
      } finally {
        kubelets.noMoreNodes();
      }
      tasks.await();
    }
  }

  /** Starts the work of following, which lasts until the group is closed. */
  void follow(TaskGroup tasks) {
    kubelets.startRound(false);
    tasks.start(nodes::follow);
    List<TaskGroup.Task> later =
        new ArrayList<>(
            List.<TaskGroup.Task>of(
                pods::follow, events::follow, kubelets::run, this::followMetrics));
    namespaced.forEach(list -> later.add(list::follow));
    for (TaskGroup.Task task : later) {
      tasks.start(
          () -> {
            firstPaint.await();
            task.run();
          });
    }
  }

  /** Marks all that was read as no longer current. Nothing may be running. */
  void stale(String why) {
    Stream.of(nodes, pods, events).forEach(listing -> listing.stale(why));
    namespaced.forEach(list -> list.stale(why));
    kubelets.stale(why);
    kubelets.substitute(metrics.stale(kubelets.refused(), why));
  }

  /** Why the nodes or pods cannot be read; null if they can. */
  @Nullable String problem() {
    return nodes.problem() != null ? nodes.problem() : pods.problem();
  }

  /** Reports how far the first load has come, and says whether it is still under way. */
  boolean loading(Progress progress) {
    KubeletPoller.Counts counts = kubelets.counts();
    boolean listed =
        nodes.settled()
            && pods.settled()
            && events.settled()
            && namespaced.stream().allMatch(ResourceList::settled);
    loaded =
        loaded
            || (listed
                && nodes.problem() == null
                && counts.visited() == counts.nodes()
                && (substituted || kubelets.unread().isEmpty()));
    if (loaded) {
      return false;
    }
    if (counts.nodes() == 0) {
      progress.update("Listing nodes", -1);
    } else {
      boolean onlyLists = counts.visited() == counts.nodes() || !nodes.settled();
      progress.update(
          String.format(
              Locale.ROOT,
              "Reading %,d of %s and %s",
              counts.visited(),
              Words.count(counts.nodes(), "node"),
              Words.count(pods.count(), "pod")),
          onlyLists ? -1 : (double) counts.visited() / counts.nodes());
    }
    return true;
  }

  /** Whether the server's certificate goes unchecked. */
  boolean unverified() {
    Kubeconfig.Target context = client.login().target();
    return context != null && context.server().insecure() && context.server().https();
  }

  /** Short standing facts about how the cluster is being read. */
  List<String> remarks(boolean following) {
    List<String> remarks = new ArrayList<>();
    Kubeconfig.Target context = client.login().target();
    if (following && unverified()) {
      remarks.add("TLS not verified");
    }
    if (context != null && !context.server().https() && !context.user().anonymous()) {
      remarks.add("Plain HTTP: credentials are not sent");
    }
    if (following && context != null && context.user().impersonated() != null) {
      remarks.add("As " + context.user().impersonated());
    }
    if (following && client.scope().kubeletDirect()) {
      remarks.add("Kubelets read directly");
    }
    Stream.of(nodes, pods, events)
        .map(ResourceList::remark)
        .filter(Objects::nonNull)
        .forEach(remarks::add);
    KubeletPoller.Counts counts = kubelets.counts();
    int refused = kubelets.refused().size();
    if (refused > 0) {
      remarks.add(
          (refused == counts.nodes() ? "Kubelets" : Words.count(refused, "kubelet"))
              + " forbidden: usage "
              + (metrics.serving() ? "from metrics.k8s.io" : "unknown"));
    }
    List<String> unreachable = kubelets.substituted();
    if (!unreachable.isEmpty()) {
      remarks.add(
          (unreachable.size() == counts.nodes()
                  ? "Kubelets"
                  : Words.count(unreachable.size(), "kubelet"))
              + " unreachable: usage from metrics.k8s.io"
              + (following ? "" : ". The cause: " + unreachable.getFirst()));
    }
    if (following && counts.round().compareTo(kubelets.interval()) > 0) {
      remarks.add("Nodes out of view are read every " + Words.duration(counts.round()));
    }
    return List.copyOf(remarks);
  }

  private boolean volumesUnwanted(String node) {
    if (nodes.count() <= FEW_NODES) {
      return false;
    }
    return pods.complete()
        ? !volumes.needs(node)
        : guessing && volumes.guessWithout(node, nodes.count());
  }

  private void podChanged(Change change) {
    if (change instanceof Change.PodSeen(Pod pod)) {
      volumes.seen(pod);
    }
    noteTarget(change);
    emit(List.of(change));
  }

  private void noteTarget(Change change) {
    String node = target == null ? null : target.nodeIn(change);
    if (node != null) {
      kubelets.readInFull(node);
    }
  }

  private void nodeChanged(Change change) {

    noteTarget(change);
    kubelets.nodeChanged(change);
    if (change instanceof Change.ListState(var _, Status status)
        && status.state() != Status.State.LOADING) {
      firstPaint.nodesRead();
      if (kubelets.counts().nodes() <= FEW_NODES) {
        firstPaint.open();
      }
    }
  }

  private void followMetrics() throws InterruptedException {
    long last = 0;
    Set<String> served = Set.of();
    while (true) {
      KubeletPoller.Counts counts = kubelets.counts();
      Set<String> unread = kubelets.unread();
      Duration wait =
          metrics.serving()
              ? kubelets.interval().plusSeconds(pods.count() / PODS_A_SECOND)
              : kubelets.interval().multipliedBy(4);
      boolean due = System.nanoTime() - last > wait.toNanos() || !served.containsAll(unread);
      if (due && !unread.isEmpty() && pods.settled() && counts.visited() == counts.nodes()) {
        last = System.nanoTime();
        served = unread;
        substitute();
      }
      Thread.sleep(loaded ? client.limits().healthCheck().dividedBy(5) : POLL);
    }
  }

  private void substitute() throws InterruptedException {
    Set<String> unread = kubelets.unread();
    if (!unread.isEmpty()) {
      kubelets.substitute(metrics.read(unread, observer.snapshot()));
      substituted = true;
    }
  }

  private synchronized void emit(List<Change> changes) {
    Instant now = client.clock().now();
    if (now == null) {
      // A server that sends no Date has only its samples to tell the time by.
      now =
          changes.stream()
              .map(
                  change ->
                      change instanceof Change.SummaryRead(var _, Part<Summary> part)
                              && part.value() != null
                          ? part.value().node().time()
                          : null)
              .filter(time -> time != null && (ticked == null || time.isAfter(ticked)))
              .findFirst()
              .orElse(ticked);
    }
    if (now != null && !now.equals(ticked)) {
      ticked = now;
      observer.accept(List.of(new Change.Tick(now)));
    }
    if (!changes.isEmpty()) {
      observer.accept(changes);
    }
  }
}
