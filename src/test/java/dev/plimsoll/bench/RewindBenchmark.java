package dev.plimsoll.bench;

import dev.plimsoll.pipeline.Pipeline;
import dev.plimsoll.recording.RollingHistory;
import dev.plimsoll.source.History;
import dev.plimsoll.testing.Moments;
import dev.plimsoll.testing.Pipelines;
import java.lang.management.ManagementFactory;
import java.time.Instant;

/**
 * The CPU time of going back in a large cluster's rolling history. Each poll has new replies from
 * 15% of the kubelets, as at 5,000 nodes. Arguments: {@code NODES POLLS}.
 */
public final class RewindBenchmark {
  private static final int ROUND = 7;

  private RewindBenchmark() {}

  public static void main(String[] args) {
    History history = history(Integer.parseInt(args[0]), Integer.parseInt(args[1]));
    Instant last = history.times().getLast();
    for (int round = 0; round < 2; round++) {
      long start = cpuMillis();
      Pipeline.Moment moment = Pipelines.of(history).seek(last, null);
      long read = cpuMillis();
      moment.alone();
      long drawn = cpuMillis();
      moment.whole();
      System.out.printf(
          "read after %d ms, figures after %d ms, causes after %d ms%n",
          read - start, drawn - start, cpuMillis() - start);
    }
  }

  private static long cpuMillis() {
    return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() / 1_000_000;
  }

  private static History history(int nodes, int polls) {
    RollingHistory rolling = new RollingHistory(Moments.LIVE, RollingHistory.BUDGET);
    new SyntheticPolls(nodes, ROUND).emit(polls, rolling::add);
    return rolling.soFar();
  }
}
