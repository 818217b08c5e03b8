package dev.plimsoll.ui.app;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;

/** Keeps tasks, in order, for an executor that takes none yet. Thread-safe. */
final class DeferredExecutor implements Executor {
  private final Executor target;
  private final List<Runnable> waiting = new ArrayList<>();
  private boolean started;

  DeferredExecutor(Executor target) {
    this.target = target;
  }

  @Override
  public synchronized void execute(Runnable task) {
    if (started) {
      target.execute(task);
    } else {
      waiting.add(task);
    }
  }

  synchronized void start() {
    started = true;
    waiting.forEach(target::execute);
    waiting.clear();
  }
}
