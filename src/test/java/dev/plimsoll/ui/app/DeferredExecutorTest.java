package dev.plimsoll.ui.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class DeferredExecutorTest {
  @Test
  void tasksWaitForTheStartAndKeepTheirOrder() {
    List<String> done = new ArrayList<>();
    DeferredExecutor executor = new DeferredExecutor(Runnable::run);
    executor.execute(() -> done.add("first"));
    executor.execute(() -> done.add("second"));
    assertThat(done).isEmpty();

    executor.start();
    executor.execute(() -> done.add("third"));
    assertThat(done).containsExactly("first", "second", "third");
  }
}
