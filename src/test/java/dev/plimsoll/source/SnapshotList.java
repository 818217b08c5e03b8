package dev.plimsoll.source;

import static java.util.Objects.requireNonNullElse;

import dev.plimsoll.model.Snapshot;
import dev.plimsoll.model.Subject;
import java.time.Instant;
import java.util.List;

/** A history of snapshots that are already in memory, oldest first, each with a time. */
public record SnapshotList(List<Snapshot> snapshots) implements History {
  public SnapshotList {
    snapshots = List.copyOf(snapshots);
  }

  @Override
  public Subject subject() {
    return snapshots.getLast().subject();
  }

  @Override
  public List<Instant> times() {
    return snapshots.stream()
        .map(snapshot -> requireNonNullElse(snapshot.time(), Instant.EPOCH))
        .toList();
  }

  @Override
  public Snapshot at(Instant time) {
    return snapshots.get(History.indexAt(times(), time));
  }
}
