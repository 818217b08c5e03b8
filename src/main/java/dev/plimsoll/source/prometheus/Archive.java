package dev.plimsoll.source.prometheus;

import dev.plimsoll.model.Change;
import dev.plimsoll.source.Progress;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Fetches a range part by part as its moments are asked for, and keeps the last few parts.
 * Thread-safe.
 */
final class Archive {
  /**
   * Nodes times moments in one part. At 100 series a node, a tenth of Prometheus' default sample
   * limit.
   */
  private static final int PART_SIZE = 50_000;

  private static final int FLEET_PARTS_KEPT = 4;
  private static final int POD_PARTS_KEPT = 32;

  private final QueryClient client;
  private final Survey survey;
  private final KubeletConfigs configs;
  private final SequencedMap<Grid, Answers> fleets = new LinkedHashMap<>(16, 0.75f, true);
  private final SequencedMap<Map.Entry<Grid, String>, Answers> pods =
      new LinkedHashMap<>(16, 0.75f, true);

  Archive(QueryClient client, Survey survey, KubeletConfigs configs) {
    this.client = client;
    this.survey = survey;
    this.configs = configs;
  }

  void emit(int moment, Set<String> inView, Consumer<Change> sink, Progress progress) {
    Grid part =
        survey
            .grid()
            .part(moment, Math.clamp(PART_SIZE / survey.nodes(), 1, QueryClient.MAX_POINTS));
    Answers fleet = kept(fleets, FLEET_PARTS_KEPT, part, () -> fleet(part, progress));
    Map<String, Answers> details = new HashMap<>();
    Set<String> present = inView.isEmpty() ? Set.of() : new NodeNames(fleet, moment).all();
    for (String node : inView) {
      if (present.contains(node)) {
        details.put(
            node,
            kept(
                pods,
                Math.max(POD_PARTS_KEPT, inView.size()),
                Map.entry(part, node),
                () ->
                    client.ask(
                        survey.queries().podsOf(node, kubelet(fleet, part, node)),
                        part,
                        progress)));
      }
    }
    new Moment(fleet, moment, part.time(moment)).emit(details, configs, sink);
  }

  /** Holds no lock while it fetches, so that a slow query delays nobody else. */
  private static <K> Answers kept(
      SequencedMap<K, Answers> cache, int size, K key, Supplier<Answers> fetch) {
    Answers answers;
    synchronized (cache) {
      answers = cache.get(key);
    }
    if (answers == null) {
      answers = fetch.get();
      synchronized (cache) {
        cache.put(key, answers);
        if (cache.size() > size) {
          cache.pollFirstEntry();
        }
      }
    }
    return answers;
  }

  private Answers fleet(Grid part, Progress progress) {
    Answers fleet = client.ask(survey.queries().fleet(), part, progress);
    boolean summed =
        IntStream.range(part.first(), part.end())
            .anyMatch(moment -> NodeUsage.needsPodSums(fleet, moment));
    return summed ? fleet.plus(client.ask(survey.queries().podSums(), part, progress)) : fleet;
  }

  /** A matcher for every target that speaks for the node at some moment of the part. */
  private static @Nullable String kubelet(Answers fleet, Grid part, String node) {
    Set<Target> targets = new TreeSet<>();
    for (int moment = part.first(); moment < part.end(); moment++) {
      Target target = new NodeUsage(fleet, moment, new NodeNames(fleet, moment)).kubelet(node);
      if (target != null) {
        targets.add(target);
      }
    }
    return targets.isEmpty()
        ? null
        : Matchers.anyOf("node", targets.stream().map(Target::node).toList())
            + ","
            + Matchers.anyOf("instance", targets.stream().map(Target::instance).toList());
  }
}
