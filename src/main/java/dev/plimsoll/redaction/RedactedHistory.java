package dev.plimsoll.redaction;

import dev.plimsoll.model.Snapshot;
import dev.plimsoll.model.Subject;
import dev.plimsoll.source.History;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;

/** A history seen through a redactor. */
record RedactedHistory(History original, Redactor redactor) implements History {
  @Override
  public Subject subject() {
    return redactor.subject(original.subject());
  }

  @Override
  public List<Instant> times() {
    return original.times();
  }

  @Override
  public Snapshot at(Instant time) {
    return redactor.redact(original.at(time));
  }

  @Override
  public void replay(Instant from, Instant to, Consumer<Snapshot> sink) {
    original.replay(from, to, snapshot -> sink.accept(redactor.redact(snapshot)));
  }

  @Override
  public void replayNode(String node, Instant from, Instant to, Consumer<Snapshot> sink) {
    original.replayNode(
        redactor.originalNode(node), from, to, snapshot -> sink.accept(redactor.redact(snapshot)));
  }

  @Override
  public History withPodsOf(String node) {
    return new RedactedHistory(original.withPodsOf(redactor.originalNode(node)), redactor);
  }
}
