package dev.plimsoll.source.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plimsoll.flags.engine.Analyzer;
import dev.plimsoll.model.Cadvisor;
import dev.plimsoll.model.NodeState;
import dev.plimsoll.model.Snapshot;
import dev.plimsoll.model.Status;
import dev.plimsoll.model.change.Change;
import dev.plimsoll.net.Backoff;
import dev.plimsoll.pipeline.MonitorState;
import dev.plimsoll.source.cluster.api.ClusterSettings;
import dev.plimsoll.source.cluster.api.Login;
import dev.plimsoll.source.cluster.api.RequestLimits;
import dev.plimsoll.source.cluster.kubeconfig.Prompts;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ApiFaultsTest extends WithFakeApi {
  private static final String POD_LISTS = "/pods\\?limit=\\d+$";

  @Test
  void aHealthyWatchBringsChangesAndNoListIsRepeated() throws Exception {
    try (Follower follower = new Follower(settings())) {
      follower.current();
      api.node("b");
      api.pod("default", "new", "b");
      api.delete("pods/default/web");
      api.delete("nodes/a");
      follower.analysis(
          now -> Follower.pods(now).equals(List.of("new")) && now.nodes().size() == 1);
      Follower.eventually(() -> api.seen("/pods\\?watch").size() >= 2, () -> "a renewed watch");

      assertThat(api.seen(POD_LISTS)).hasSize(1);
      assertThat(follower.states).allMatch(state -> state.problem() == null);
    }
  }

  @Test
  void retryAfterIsHonoured() throws IOException {
    api.on(
        "/pods",
        exchange -> {
          api.heal();
          exchange.with("Retry-After", "1").status(429, "too many requests");
        });
    assertReadable(settings());
    List<Exchange> lists = api.seen(POD_LISTS);
    assertThat(Duration.ofNanos(lists.get(1).arrived() - lists.get(0).arrived()))
        .isGreaterThanOrEqualTo(Duration.ofSeconds(1));

    api.on("", exchange -> exchange.with("Retry-After", "600").status(429, "too many requests"));
    assertRefused(settings(), "429", "wait 10 min");
  }

  @Test
  void retryAfterMayBeADate() throws IOException {
    api.on(
        "",
        exchange ->
            exchange
                .with("Retry-After", "Fri, 01 Jan 2100 00:00:00 GMT")
                .status(429, "too many requests"));
    // A wait is cut to an hour.
    assertRefused(settings(), "429", "wait 60 min");
  }

  @Test
  void backoffDoublesToACapWithJitter() {
    Backoff backoff = RequestLimits.DEFAULT.backoff();
    for (long seconds : new long[] {1, 2, 4, 8, 16, 16}) {
      assertThat(backoff.next(Duration.ZERO))
          .isBetween(Duration.ofMillis(seconds * 500), Duration.ofSeconds(seconds));
    }
    assertThat(Stream.generate(() -> backoff.next(Duration.ofMinutes(1))).limit(10).distinct())
        .hasSizeGreaterThan(1)
        .allMatch(wait -> wait.toSeconds() >= 60);
  }

  @Test
  void anExpiredPageTokenStartsTheListAgain() throws IOException {
    Stream.of("x", "y", "z").forEach(name -> api.pod("default", name, "a"));
    api.on(
        "/pods.*continue=",
        exchange -> {
          if (api.seen(POD_LISTS).size() == 1) {
            api.delete("pods/default/web");
          }
          exchange.status(410, "the continue parameter is too old");
        });
    assertThat(Follower.pods(new Analyzer().analyze(read(settings()))))
        .containsExactly("x", "y", "z");
  }

  @Test
  void aSilentlyDeadWatchLeavesNoPhantomPod() throws Exception {
    api.on(
        "/pods\\?watch",
        exchange -> {
          exchange.reply(200, "");
          exchange.hang();
        });
    try (Follower follower = new Follower(settings().withLimits(IMPATIENT))) {
      follower.current();
      api.delete("pods/default/web");
      follower.state(state -> state.analysis().snapshot().podList().state() == Status.State.FAILED);
      api.heal();
      assertThat(Follower.pods(follower.analysis(now -> now.snapshot().podList().isComplete())))
          .isEmpty();
    }
  }

  @Test
  void aRestartShowsStaleDataAndThenRecoversThroughA410() throws Exception {
    try (Follower follower = new Follower(settings())) {
      follower.current();
      api.close();
      NodeState stale =
          Follower.node(
              follower
                  .state(
                      state ->
                          state.problem() != null
                              && Follower.node(state.analysis(), "a").summary().stale()
                              && Follower.node(state.analysis(), "a").pods().stale())
                  .analysis(),
              "a");
      assertThat(stale.summary().value().node().workingSet()).isEqualTo(FakeApi.WORKING_SET);
      assertThat(stale.knownPods()).hasSize(1);

      api.delete("pods/default/web");
      api.compact();
      api.start();
      assertThat(Follower.pods(follower.current())).isEmpty();
    }
  }

  /**
   * With its store frozen, an API server still gives its version, and every kubelet seems to hang.
   */
  @ParameterizedTest
  @ValueSource(strings = {"", "^/api/"})
  void aFrozenApiServerIsNeverBlamedOnANode(String frozen) throws Exception {
    try (Follower follower = new Follower(settings().withLimits(IMPATIENT))) {
      follower.current();
      String attempts = frozen.isEmpty() ? "/version" : "/stats/summary";
      api.on(frozen, Exchange::hang);
      int before = api.seen(attempts).size();
      Follower.eventually(() -> api.seen(attempts).size() >= before + 3, () -> "more attempts");
      MonitorState state =
          follower.state(
              now -> now.problem() != null && Follower.node(now.analysis(), "a").summary().stale());

      assertThat(Follower.node(state.analysis(), "a").summary().status().timeouts()).isZero();
      assertThat(Follower.reds(state.analysis())).isEmpty();
    }
  }

  @Test
  void afterASleepEverythingIsStaleUntilItIsReadAgain() throws Exception {
    AtomicLong hours = new AtomicLong();
    List<Status.State> podList = new CopyOnWriteArrayList<>();
    Observer observer =
        new Observer() {
          @Override
          public boolean nearLimit(NodeState node) {
            return false;
          }

          @Override
          public Cadvisor signsOfKills(Cadvisor reply) {
            return reply;
          }

          @Override
          public void accept(List<Change> changes) {
            for (Change change : changes) {
              if (change instanceof Change.ListState(Change.ListKind list, Status status)
                  && list == Change.ListKind.PODS) {
                podList.add(status.state());
              }
            }
          }

          @Override
          public Snapshot snapshot() {
            throw new AssertionError("Only the stand-in for kubelets needs one");
          }

          @Override
          public boolean needsCadvisor(NodeState node) {
            return false;
          }

          @Override
          public boolean needsConfig(NodeState node) {
            return false;
          }
        };
    AtomicBoolean asleep = new AtomicBoolean();
    try (LiveCluster cluster =
        new LiveCluster(
            new Login(settings(), Prompts.NONE),
            observer,
            () ->
                Instant.EPOCH.plusSeconds(
                    3600 * (asleep.get() ? hours.incrementAndGet() : hours.get())))) {
      cluster.start();
      Follower.eventually(() -> podList.contains(Status.State.COMPLETE), podList::toString);
      asleep.set(true);
      Follower.eventually(() -> podList.contains(Status.State.FAILED), podList::toString);
      asleep.set(false);
      Follower.eventually(() -> podList.getLast() == Status.State.COMPLETE, podList::toString);
      assertThat(api.seen(POD_LISTS)).hasSize(1);
    }
  }

  @Test
  void closingEndsRequestsThatAreUnderWay() throws Exception {
    CountDownLatch begun = new CountDownLatch(1);
    CountDownLatch hungUp = new CountDownLatch(1);
    api.on(
        "/pods",
        exchange -> {
          exchange.reply(200, "{\"items\":[");
          begun.countDown();
          try {
            while (hungUp.getCount() > 0) {
              exchange.write(" ");
              Thread.sleep(20);
            }
          } finally {
            hungUp.countDown();
          }
        });
    RequestLimits patient =
        new RequestLimits(null, null, Duration.ofHours(1), BRISK.healthCheck(), BRISK.watch());
    try (Follower follower = new Follower(settings().withLimits(patient))) {
      MonitorState early =
          follower.state(state -> state.analysis() != null && begun.getCount() == 0);
      assertThat(early.loading()).as("nodes come before pods").isNotNull();
      assertThat(Follower.node(early.analysis(), "a").pods().current()).isNull();
    }
    assertThat(hungUp.await(60, TimeUnit.SECONDS)).isTrue();
  }

  @Test
  void retryReadsAKubeconfigThatWasPutRight() throws Exception {
    try (Follower follower = new Follower(ClusterSettings.of(write("kubeconfig", "clusters: [")))) {
      assertThat(follower.state(state -> state.problem() != null).problem()).contains("malformed");
      kubeconfig(api.cluster(), TOKEN_USER);
      follower.monitor.refresh();
      assertThat(follower.current().snapshot().subject().name()).isEqualTo("test");
    }
  }

  @Test
  void aDeadEventWatchIsNoticedAsSoonAsADeadPodWatch() throws Exception {
    api.on(
        "/events\\?.*watch",
        exchange -> {
          exchange.reply(200, "");
          exchange.hang();
        });
    try (Follower follower = new Follower(settings().withLimits(IMPATIENT))) {
      follower.current();
      follower.state(
          state -> state.analysis().snapshot().eventList().state() == Status.State.FAILED);
      assertThat(api.seen("watch=true"))
          .allMatch(watch -> watch.parameter("timeoutSeconds").equals("1"));
    }
  }

  @Test
  void aQuietEventWatchKeepsUpWithTheClustersVersionWithoutListingAgain() throws Exception {
    try (Follower follower = new Follower(settings())) {
      follower.current();
      // The third change of this server, and not an event.
      api.pod("default", "other", "a");
      Follower.eventually(
          () -> !api.seen("/events\\?.*watch.*resourceVersion=3").isEmpty(),
          () -> api.seen("/events"));
      assertThat(api.seen("/events\\?.*limit=2000")).hasSize(1);
    }
  }
}
