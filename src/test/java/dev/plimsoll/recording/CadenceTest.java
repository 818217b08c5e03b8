package dev.plimsoll.recording;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plimsoll.model.NodeState;
import dev.plimsoll.model.Snapshot;
import dev.plimsoll.testing.Moments;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CadenceTest {
  private static final Duration INTERVAL = Duration.ofSeconds(15);
  private static final NodeState A = Moments.node("a");
  private static final NodeState B = Moments.node("b");

  private static List<Integer> kept(java.util.function.IntFunction<Snapshot> atSecond) {
    Cadence cadence = new Cadence();
    return IntStream.rangeClosed(0, 50)
        .filter(second -> cadence.due(atSecond.apply(second), INTERVAL))
        .boxed()
        .toList();
  }

  private static NodeState readAt(NodeState node, int second) {
    return Moments.using(node, second, 1000, 500);
  }

  @Test
  void aRoundEndsWhenTheLastKubeletHasAnswered() {
    // One kubelet is read at 15, 30 and 45 s, the other 3 s later.
    assertThat(
            kept(
                now ->
                    Moments.at(
                        now, readAt(A, now / 15 * 15), readAt(B, Math.max(0, now - 3) / 15 * 15))))
        .containsExactly(0, 18, 33, 48);
  }

  @Test
  void oneSlowKubeletDoesNotHoldUpTheRest() {
    assertThat(kept(now -> Moments.at(now, readAt(A, now / 15 * 15), readAt(B, 0))))
        .containsExactly(0, 23, 46);
  }

  @Test
  void withoutKubeletsTheIntervalAloneCounts() {
    assertThat(kept(now -> Moments.at(now, A, B))).containsExactly(0, 15, 30, 45);
  }
}
