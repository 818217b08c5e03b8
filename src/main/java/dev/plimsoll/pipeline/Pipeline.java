package dev.plimsoll.pipeline;

import static java.util.Objects.requireNonNullElseGet;

import dev.plimsoll.accounting.advice.ConfigChange;
import dev.plimsoll.flags.Analysis;
import dev.plimsoll.flags.NodeResult;
import dev.plimsoll.flags.engine.Analyzer;
import dev.plimsoll.history.Span;
import dev.plimsoll.model.Snapshot;
import dev.plimsoll.model.Subject;
import dev.plimsoll.planning.WhatIf;
import dev.plimsoll.recording.RecordingWriter;
import dev.plimsoll.redaction.Redactor;
import dev.plimsoll.source.History;
import dev.plimsoll.source.Progress;
import dev.plimsoll.text.InputException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A source under one policy. It answers for a moment, for a range, or as it happens, and the answer
 * at a moment is the same in all three. Making one does no I/O; the methods that answer may, and
 * throw {@link InputException} if the source cannot be read. Thread-safe.
 */
public final class Pipeline {
  private final Feed feed;
  private final Policy policy;
  private final @Nullable Redactor redactor;
  private final Naming naming;
  private final Checkpoints ofLive = new Checkpoints(KeptFlags.MANY_NODES);
  private final KeptFlags keptFlags = new KeptFlags();
  private final Map<History, Checkpoints> ofSaved = new WeakHashMap<>();

  /** Shared with the pipelines that {@link #with} makes. */
  private final AtomicReference<@Nullable LiveHistory> kept;

  public Pipeline(Feed feed, Policy policy) {
    this(feed, policy, policy.redact() ? new Redactor() : null, new AtomicReference<>());
  }

  private Pipeline(
      Feed feed,
      Policy policy,
      @Nullable Redactor redactor,
      AtomicReference<@Nullable LiveHistory> kept) {
    this.feed = feed;
    this.policy = policy;
    this.redactor = redactor;
    this.kept = kept;
    naming = new Naming(policy, redactor);
  }

  public static Pipeline of(Feed feed) {
    return new Pipeline(feed, Policy.DEFAULT);
  }

  /** Redacts messages where no source is open yet, so that every name is hidden. */
  public static UnaryOperator<String> hidingNames() {
    return new Redactor()::text;
  }

  /** The same source and history under another policy, with aliases of its own. */
  public Pipeline with(Policy other) {
    return new Pipeline(feed, other, other.redact() ? new Redactor() : null, kept);
  }

  /** Another source under this policy, in which a name has the same alias as here. */
  public Pipeline beside(Feed other) {
    return new Pipeline(other, policy, redactor, new AtomicReference<>());
  }

  public Feed feed() {
    return feed;
  }

  public Policy policy() {
    return policy;
  }

  public boolean live() {
    return feed instanceof LiveFeed;
  }

  /** For the aliases of names that are in no snapshot; null without redaction. */
  public @Nullable Redactor redactor() {
    return redactor;
  }

  /** The source's name as it is shown. */
  public Subject subject() {
    return redactor == null ? feed.subject() : redactor.subject(feed.subject());
  }

  /** Gives a snapshot's names their aliases, for the messages that come before any answer. */
  public void introduce(Snapshot real) {
    naming.shown(real);
  }

  /** A message about the source as it is shown. */
  public String shown(String message) {
    if (redactor == null) {
      return message;
    }
    // The source's name may be an ordinary word, and no snapshot may have given it an alias yet.
    redactor.subject(feed.subject());
    return redactor.text(message);
  }

  /** Fails, with near matches, unless the analysis has every node that is chosen by name. */
  public void requireNamedNodes(Analysis unfiltered) {
    policy
        .selection()
        .requireNamedIn(
            unfiltered.nodes().stream()
                .map(node -> naming.real(node.ledger().node()).name())
                .toList());
  }

  /** The source over time, as it is shown; null where it has only one moment. */
  public @Nullable History history() {
    History real = realHistory();
    return real == null ? null : naming.shown(real);
  }

  /** The answer for a snapshot of this source, in the light of the moments before it. */
  public Analysis analyze(Snapshot real) {
    return select(mute(unfiltered(real, realHistory())));
  }

  /** The answer for the last observed moment that is not after the given one. */
  public Analysis at(Instant time) {
    return select(mute(unfilteredAt(time, null)));
  }

  /**
   * As {@link #at}, but not yet through {@link #mute} and {@link #select}: the window's mutes
   * change while it shows a moment.
   *
   * @param node one whose pods are wanted, for sources that leave them out until asked
   */
  public Analysis unfilteredAt(Instant time, @Nullable String node) {
    return seek(time, node).whole();
  }

  /** Reads the moment of {@link #unfilteredAt}, and leaves its past for later. */
  public Moment seek(Instant time, @Nullable String node) {
    History history = withPodsOf(requireHistory(), node);
    return new Moment(history.at(time), history);
  }

  /**
   * A few nodes at a moment, muted, to draw while the rest is read. Empty where the source cannot
   * read them apart.
   */
  public List<NodeResult> preview(Instant time, Set<String> nodes) {
    Snapshot few = requireHistory().nodesAt(time, nodes);
    if (few == null) {
      return List.of();
    }
    Snapshot shown = naming.shown(few.asSomeNodes());
    return mute(requireNonNullElseGet(keptFlags.recall(shown), () -> new Analyzer().analyze(shown)))
        .nodes();
  }

  public Analysis mute(Analysis analysis) {
    return naming.mutes(analysis.snapshot().subject()).apply(analysis);
  }

  public Analysis select(Analysis analysis) {
    return Selection.narrow(analysis, this::selects);
  }

  public boolean selects(NodeResult node) {
    return policy.selection().test(naming.real(node.ledger().node()));
  }

  /**
   * Answers for every moment of a range, oldest first. The answers are muted but hold every node,
   * as what happens to one may explain another; see {@link #selects}. It gives up when its thread
   * is interrupted.
   */
  public void replay(Span span, Progress progress, Consumer<Analysis> sink) {
    replay(requireHistory().withAllPods(), span, progress, sink);
  }

  /** The same without asking Prometheus for every pod, which a timeline must not do unasked. */
  public void replayAsOpened(Span span, Progress progress, Consumer<Analysis> sink) {
    replay(requireHistory(), span, progress, sink);
  }

  private void replay(History real, Span span, Progress progress, Consumer<Analysis> sink) {
    History history = naming.shown(real);
    List<Instant> times = history.timesIn(span.from(), span.to());
    Evaluation evaluation = new Evaluation(checkpoints(real), UnaryOperator.identity());
    evaluation.leadUpTo(history.at(times.getFirst()), history);
    AtomicInteger done = new AtomicInteger();
    history.replay(
        span.from(),
        span.to(),
        snapshot -> {
          if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
          }
          sink.accept(mute(evaluation.next(snapshot)));
          progress.update("Replaying the history", (double) done.incrementAndGet() / times.size());
        });
  }

  /** What happened in a range, on the chosen nodes. It replays the range. */
  public Hindsight hindsight(Span span, Progress progress) {
    Hindsight.Builder seen = new Hindsight.Builder();
    replay(span, progress, analysis -> seen.add(select(analysis)));
    return seen.build();
  }

  /** As {@link #replay}, for the polls that are now taken from a live source. */
  public void observe(
      Polling polling, Consumer<String> warn, Progress progress, Consumer<Analysis> sink)
      throws InterruptedException {
    Evaluation evaluation = new Evaluation(new Checkpoints(), UnaryOperator.identity());
    polling.take(
        feed, real -> sink.accept(mute(evaluation.next(naming.shown(real)))), warn, progress);
  }

  /**
   * What a change of kubelet settings would do to some nodes at the moment of an answer. The polls
   * before it are changed alike, so that no flag is held over from the settings of today.
   */
  public WhatIf whatIf(Snapshot shown, Set<String> nodes, ConfigChange change) {
    History history = realHistory();
    return WhatIf.of(restart -> evaluate(shown, history, restart), nodes, change);
  }

  /**
   * Starts following, and returns at once. The listener is called on one background thread, and
   * never after the monitor is closed. Its analyses are not yet through {@link #mute} and {@link
   * #select}. Failures reach it as {@link MonitorState#problem}.
   */
  public Monitor follow(Consumer<MonitorState> listener) {
    return follow(listener, false);
  }

  /**
   * The same for a window, which calls {@link Monitor#drawn} once it shows a result. Until then,
   * the bulk of the source may wait.
   */
  public Monitor followOnScreen(Consumer<MonitorState> listener) {
    return follow(listener, true);
  }

  /** From now on, keeps the polls of a live source that is followed as its history. */
  public LiveHistory keepHistory(LiveHistory.Listener listener) {
    LiveHistory history = new LiveHistory(this, ofLive, keptFlags, listener);
    kept.set(history);
    return history;
  }

  /** A new recording of the chosen nodes as they are polled, redacted if the policy says so. */
  public Recorder recorder(Path file, boolean replace) {
    RecordingWriter.refuseAnyOf(feed.paths(), file);
    return new Recorder(new RecordingWriter(file, replace), this::stored);
  }

  /** The same for saved moments. The file takes its name only at {@link Recorder#finish}. */
  public Recorder converter(Path file, boolean replace) {
    RecordingWriter.refuseAnyOf(feed.paths(), file);
    return new Recorder(
        RecordingWriter.converting(file, replace), real -> stored(withoutDamage(real)));
  }

  /** Writes the whole history to a recording, in place of any file of that name. */
  public Recorder.Written save(Path file) {
    try (Recorder recorder = converter(file, true)) {
      requireHistory().replay(Instant.MIN, Instant.MAX, recorder::append);
      recorder.finish();
      return recorder.written();
    }
  }

  private Snapshot stored(Snapshot real) {
    return naming.redacted(policy.selection().narrow(real));
  }

  /** What is wrong with a recording is not wrong with its copy. */
  private Snapshot withoutDamage(Snapshot real) {
    History history = realHistory();
    if (feed instanceof FileFeed || history == null || history.notices().isEmpty()) {
      return real;
    }
    return real.withSource(
        real.subject(),
        real.notices().stream().filter(notice -> !history.notices().contains(notice)).toList());
  }

  private Monitor follow(Consumer<MonitorState> listener, boolean onScreen) {
    if (!(feed instanceof LiveFeed live)) {
      return new SavedMonitor(
          feed,
          (real, node) -> {
            History history = realHistory();
            return unfiltered(real, history == null ? null : withPodsOf(history, node));
          },
          listener);
    }
    boolean keepsPast = onScreen || kept.get() != null;
    Evaluation evaluation =
        new Evaluation(keepsPast ? ofLive : Checkpoints.NONE, UnaryOperator.identity());
    return live.follow(
        real -> {
          if (!keepsPast) {
            naming.forgetDeparted(real.time());
          }
          return evaluation.next(naming.shown(real));
        },
        state -> {
          LiveHistory history = kept.get();
          if (history != null) {
            history.offer(state);
          }
          listener.accept(state);
        },
        onScreen);
  }

  private Analysis unfiltered(Snapshot real, @Nullable History history) {
    // Named before its past is, so that aliases sort as this moment's names do.
    Snapshot shown = naming.shown(real);
    Analysis analysis = evaluate(shown, history, UnaryOperator.identity());
    naming.remember(real);
    return analysis;
  }

  private Analysis evaluate(
      Snapshot shown, @Nullable History real, UnaryOperator<Snapshot> change) {
    Evaluation evaluation =
        new Evaluation(real == null ? new Checkpoints() : checkpoints(real), change);
    if (real != null) {
      evaluation.leadUpTo(shown, naming.shown(real));
    }
    return evaluation.next(shown);
  }

  /** A saved source that is read again is another history, whose trends may differ. */
  private synchronized Checkpoints checkpoints(History real) {
    return live() ? ofLive : ofSaved.computeIfAbsent(real, _ -> new Checkpoints());
  }

  private static History withPodsOf(History history, @Nullable String node) {
    return node == null ? history : history.withPodsOf(node);
  }

  private @Nullable History realHistory() {
    LiveHistory live = kept.get();
    return live != null ? live.soFar() : feed.history(Progress.NONE);
  }

  private History requireHistory() {
    History history = realHistory();
    if (history == null) {
      throw new InputException("The source holds one moment only.");
    }
    return history;
  }

  /** One moment of the history. */
  public final class Moment {
    private final Snapshot real;
    private final History history;

    private Moment(Snapshot real, History history) {
      this.real = real;
      this.history = history;
    }

    public int nodeCount() {
      return real.nodes().size();
    }

    /** Whether {@link #whole} has the history to fold first. */
    public boolean needsFolding() {
      return !keptFlags.has(real);
    }

    /** Its figures, judged as one look. Rules that need the past count as not checked. */
    public Analysis alone() {
      Analysis analysis = new Analyzer().analyze(naming.shown(real));
      naming.remember(real);
      return analysis;
    }

    /** Judged in the light of the moments before it. */
    public Analysis whole() {
      Analysis kept = needsFolding() ? null : keptFlags.recall(naming.shown(real));
      return kept != null ? kept : unfiltered(real, history);
    }
  }
}
