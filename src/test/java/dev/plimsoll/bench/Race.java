package dev.plimsoll.bench;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.ToDoubleFunction;

/**
 * Runs trials in turn, round after round, so that a busy spell touches all alike. The first round
 * only warms up.
 */
final class Race {
  private final Map<String, Callable<Child.Cost>> trials = new LinkedHashMap<>();

  Race add(String name, Callable<Child.Cost> trial) {
    trials.put(name, trial);
    return this;
  }

  /** Adds a program that is timed from its start to its exit. */
  Race add(String name, ProcessBuilder program) {
    return add(
        name,
        () -> {
          try (Child child = new Child(program)) {
            return child.finish();
          }
        });
  }

  /** Prints the medians, and each time as a multiple of the first trial's. */
  void run(String title, int rounds) throws Exception {
    Map<String, List<Child.Cost>> costs = new LinkedHashMap<>();
    for (int round = 0; round <= rounds; round++) {
      for (Map.Entry<String, Callable<Child.Cost>> trial : trials.entrySet()) {
        Child.Cost cost = trial.getValue().call();
        if (round > 0) {
          costs.computeIfAbsent(trial.getKey(), _ -> new ArrayList<>()).add(cost);
        }
      }
    }
    System.out.printf("%n%s: median of %d (least to most)%n", title, rounds);
    double first = median(sorted(costs.values().iterator().next(), Child.Cost::seconds));
    costs.forEach(
        (name, all) -> {
          double[] time = sorted(all, Child.Cost::seconds);
          double[] memory = sorted(all, Child.Cost::mebibytes);
          System.out.printf(
              Locale.ROOT,
              "  %-44s %6.2f s (%.2f to %.2f) %5.2fx%s%n",
              name,
              median(time),
              time[0],
              time[rounds - 1],
              median(time) / first,
              memory[0] == 0
                  ? ""
                  : String.format(
                      Locale.ROOT,
                      "  %4.0f MiB (%.0f to %.0f)",
                      median(memory),
                      memory[0],
                      memory[rounds - 1]));
        });
  }

  static double median(double[] sorted) {
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }

  private static double[] sorted(List<Child.Cost> costs, ToDoubleFunction<Child.Cost> figure) {
    return costs.stream().mapToDouble(figure).sorted().toArray();
  }
}
