package dev.plimsoll.source.files;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.plimsoll.model.Cadvisor;
import dev.plimsoll.model.Event;
import dev.plimsoll.model.Node;
import dev.plimsoll.model.Origin;
import dev.plimsoll.model.PodName;
import dev.plimsoll.model.Summary;
import dev.plimsoll.source.format.ConfigLayer;
import dev.plimsoll.source.format.Reading;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides whose each reading is: by what the user said, by the name inside, by its folder, or as
 * the only node's.
 */
final class Joiner {
  static final String UNNAMED = "unnamed-node";

  private final List<SavedText> texts;
  private final Map<String, String> answers;
  private final Set<String> names = new TreeSet<>();
  private final Map<String, String> byBootId = new HashMap<>();
  private final Map<String, String> byShortName = new HashMap<>();
  private final Map<PodName, String> byPod = new HashMap<>();

  /** For each folder that holds a folder named after a node, the file names found in those. */
  private final Map<List<String>, Set<String>> nodeFolders = new HashMap<>();

  private final Map<List<String>, Instant> captured = new HashMap<>();
  private boolean severalHosts;
  private String soleName = UNNAMED;

  Joiner(List<SavedText> texts, Map<String, String> answers) {
    this.texts = texts;
    this.answers = answers;
    texts.forEach(text -> text.readings().forEach(reading -> learn(text.place(), reading)));
    if (names.isEmpty()) {
      names.addAll(byPod.values());
    }
    if (names.isEmpty()) {
      texts.forEach(text -> text.readings().forEach(this::learnFromEvents));
    }
    names.forEach(name -> byShortName.merge(name.split("\\.", 2)[0], name, (_, _) -> ""));
    surveyFolders();
  }

  /** The nodes that the files name. */
  Set<String> names() {
    return names;
  }

  List<Exhibit> join() {
    List<Exhibit> exhibits = new ArrayList<>();
    for (SavedText text : texts) {
      String asked = "";
      Instant time = capturedAround(text.place());
      for (Reading reading : text.readings()) {
        if (reading instanceof Reading.Asked(String name)) {
          asked = name;
        } else {
          exhibits.add(
              new Exhibit(
                  text.place(),
                  reading,
                  needsNode(reading) || reading instanceof Reading.Damage
                      ? owner(text.place(), reading, asked)
                      : "",
                  time));
          asked = reading instanceof Reading.Remark ? asked : "";
        }
      }
    }
    return exhibits;
  }

  static boolean needsNode(Reading reading) {
    return switch (reading) {
      case Reading.Listed _,
          Reading.Asked _,
          Reading.Remark _,
          Reading.Damage _,
          Reading.Ignored _ ->
          false;
      default -> true;
    };
  }

  static boolean clusterWide(Reading reading) {
    return reading instanceof Reading.Configured(ConfigLayer layer)
        && layer.kind() == ConfigLayer.Kind.CONFIG_MAP;
  }

  private void learn(Place place, Reading reading) {
    if (reading instanceof Reading.Listed listed) {
      listed.nodes().forEach(this::learn);
      listed.pods().stream()
          .filter(pod -> pod.nodeName() != null && !pod.finished())
          .forEach(pod -> byPod.put(pod.name(), requireNonNull(pod.nodeName())));
    } else if (reading instanceof Reading.Described described
        && stated(place, reading).equals(described.nodeName())
        && !described.nodeName().isEmpty()) {
      learn(described.node());
    } else if ((needsNode(reading) || reading instanceof Reading.Asked)
        && !stated(place, reading).isEmpty()) {
      names.add(stated(place, reading));
    }
    if (reading instanceof Reading.Used && reading.time() != null) {
      for (int depth = 0; depth <= place.folders().size(); depth++) {
        captured.merge(
            place.folders().subList(0, depth),
            reading.time(),
            BinaryOperator.minBy(Comparator.naturalOrder()));
      }
    }
  }

  private void learn(Node node) {
    names.add(node.name());
    byBootId.merge(node.info().bootId(), node.name(), (one, other) -> one.equals(other) ? one : "");
  }

  private void learnFromEvents(Reading reading) {
    if (reading instanceof Reading.Listed listed) {
      listed.events().stream().map(Event::node).filter(Objects::nonNull).forEach(names::add);
    } else if (reading instanceof Reading.Killed killed && !killed.host().isEmpty()) {
      names.add(killed.host());
    }
  }

  /**
   * What the user says overrides the name inside a file, but not the names inside a folder's files.
   */
  private String stated(Place place, Reading reading) {
    String said = requireNonNullElse(place.input().node(), answer(place.name()));
    boolean listsNodes =
        reading instanceof Reading.Described
            || (reading instanceof Reading.Used used && used.origin() == Origin.KUBECTL_TOP);
    boolean overrides = place.input().node() != null && place.inside() == 0 && !listsNodes;
    return overrides || reading.nodeName().isEmpty() ? said : reading.nodeName();
  }

  /** The answer for a file, or for the nearest folder above it. */
  private String answer(String name) {
    for (int end = name.length();
        end > 0 && !answers.isEmpty();
        end = name.lastIndexOf('/', end - 1)) {
      String node = answers.get(name.substring(0, end));
      if (node != null) {
        return node;
      }
    }
    return "";
  }

  /** Two files of one name or one sort in different folders cannot both be one nameless host's. */
  private void surveyFolders() {
    Map<String, List<String>> homes = new HashMap<>();
    List<Place> nameless = new ArrayList<>();
    for (SavedText text : texts) {
      Place place = text.place();
      List<String> home = place.home();
      if (!home.isEmpty() && names.contains(home.getLast())) {
        nodeFolders
            .computeIfAbsent(home.subList(0, home.size() - 1), _ -> new HashSet<>())
            .add(place.fileName());
      }
      if (text.readings().stream()
          .anyMatch(reading -> needsNode(reading) && stated(place, reading).isEmpty())) {
        nameless.add(place);
        severalHosts |= !homes.computeIfAbsent(place.fileName(), _ -> home).equals(home);
      }
    }
    Set<List<String>> inFolders =
        nameless.stream()
            .filter(place -> place.inside() > 0)
            .map(Place::home)
            .collect(Collectors.toSet());
    if (inFolders.size() == 1 && !inFolders.iterator().next().isEmpty()) {
      soleName =
          inFolders
              .iterator()
              .next()
              .getLast()
              .replaceFirst("(?:\\.tar)?\\.(?:zip|tar|t?gz|zst|bz2|xz)$", "");
    }
  }

  private String owner(Place place, Reading reading, String asked) {
    List<String> home = place.home();
    String folder = home.isEmpty() ? UNNAMED : home.getLast();
    String found =
        Stream.<Supplier<String>>of(
                () -> stated(place, reading),
                () -> asked,
                () -> inside(reading),
                () -> byPath(place),
                () -> byPods(reading))
            .map(Supplier::get)
            .filter(name -> !name.isEmpty())
            .findFirst()
            .orElse("");
    if (!found.isEmpty() || (clusterWide(reading) && !names.isEmpty())) {
      return found;
    }
    Set<String> siblings =
        home.isEmpty() ? null : nodeFolders.get(home.subList(0, home.size() - 1));
    if (siblings != null) {
      return siblings.contains(place.fileName())
          ? folder
          : names.size() == 1 && !severalHosts ? names.iterator().next() : "";
    }
    if (names.isEmpty()) {
      return severalHosts ? folder : soleName;
    }
    boolean otherHost =
        reading instanceof Reading.Killed killed
            && !killed.host().isEmpty()
            && !killed.host().equals("localhost")
            && place.inside() > 0;
    return names.size() == 1 && !otherHost && !(severalHosts && place.inside() > 0)
        ? names.iterator().next()
        : "";
  }

  private String inside(Reading reading) {
    return switch (reading) {
      case Reading.Scraped(Cadvisor cadvisor) when !cadvisor.bootId().isEmpty() ->
          byBootId.getOrDefault(cadvisor.bootId(), "");
      case Reading.Killed killed -> known(killed.host());
      default -> "";
    };
  }

  private String known(String name) {
    return names.contains(name)
        ? name
        : name.matches("\\d*") ? "" : byShortName.getOrDefault(name, "");
  }

  /**
   * The nearest folder that is named after a node; else the longest node name among a file's or
   * folder's words.
   */
  private String byPath(Place place) {
    for (String folder : place.folders().reversed()) {
      if (!known(folder).isEmpty()) {
        return known(folder);
      }
    }
    String inFile = amongWords(place.fileName());
    return inFile.isEmpty() && !place.home().isEmpty() && place.inside() > 0
        ? amongWords(place.home().getLast())
        : inFile;
  }

  private String amongWords(String name) {
    List<Integer> cuts = new ArrayList<>(List.of(-1));
    IntStream.range(0, Math.min(name.length(), 255))
        .filter(at -> "-_. ".indexOf(name.charAt(at)) >= 0)
        .forEach(cuts::add);
    cuts.add(name.length());
    String best = "";
    for (int from = 0; from < cuts.size(); from++) {
      for (int to = from + 1; to < cuts.size(); to++) {
        String words = name.substring(cuts.get(from) + 1, cuts.get(to));
        // "worker-2.txt" is not the node "worker".
        boolean numbered =
            cuts.get(to) + 1 < name.length()
                && name.substring(cuts.get(to) + 1).matches("\\d{1,3}(?!\\d).*");
        best = names.contains(words) && !numbered && words.length() > best.length() ? words : best;
      }
    }
    return best;
  }

  private String byPods(Reading reading) {
    Stream<PodName> pods =
        switch (reading) {
          case Reading.Used used -> used.summary().pods().stream().map(Summary.PodStats::name);
          case Reading.Scraped(Cadvisor cadvisor) ->
              cadvisor.cgroups().stream().map(Cadvisor.Cgroup::pod).filter(Objects::nonNull);
          default -> Stream.empty();
        };
    Set<String> nodes = pods.map(byPod::get).filter(Objects::nonNull).collect(Collectors.toSet());
    return nodes.size() == 1 ? nodes.iterator().next() : "";
  }

  /**
   * The first sample in the nearest folder that has any: a file without a time is as old as its
   * capture.
   */
  private @Nullable Instant capturedAround(Place place) {
    for (int depth = place.folders().size(); depth >= 0; depth--) {
      Instant time = captured.get(place.folders().subList(0, depth));
      if (time != null) {
        return time;
      }
    }
    return null;
  }
}
