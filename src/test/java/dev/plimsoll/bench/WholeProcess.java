package dev.plimsoll.bench;

import static java.util.Objects.requireNonNullElse;

import dev.plimsoll.bench.standin.Crowd;
import dev.plimsoll.bench.standin.StandIn;
import dev.plimsoll.recording.RecordingWriter;
import dev.plimsoll.source.cluster.BareDownload;
import dev.plimsoll.text.Words;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Measures the packaged program from outside. It needs Linux and, for the window, Xvfb. */
@Command(
    name = "bench",
    mixinStandardHelpOptions = true,
    description = "Measures the packaged program from outside.")
public final class WholeProcess implements Callable<Integer> {
  private static final int CHURN = 5;

  @Parameters(
      paramLabel = "PART",
      description = "Of ${COMPLETION-CANDIDATES} (default: all but steady).")
  private List<Trial> parts =
      List.of(
          Trial.REPORT,
          Trial.NODE,
          Trial.DELAYED,
          Trial.BARS,
          Trial.START,
          Trial.GROWTH,
          Trial.RECORDED,
          Trial.WHY,
          Trial.FRAMES,
          Trial.REWIND,
          Trial.LARGEST);

  @Option(
      names = "--kubeconfig",
      description = "The cluster for report, bars and steady (default: a stand-in of 1,000 nodes).")
  private Path kubeconfig;

  @Option(names = "--runs", description = "Timed rounds (default: 5).")
  private int runs = 5;

  @Option(
      names = "--minutes",
      description =
          "How long the window stays open (default: 30 for steady, 15 for largest, 5 for rewind).")
  private Integer minutes;

  @Option(
      names = "--beside",
      paramLabel = "NAME=COMMAND",
      description = "A shell command to time beside the report. It gets KUBECONFIG.")
  private Map<String, String> beside = new LinkedHashMap<>();

  @Option(names = "--tree", description = "The packaged program (default: target/plimsoll).")
  private Path tree = Path.of("target/plimsoll");

  private final Map<List<Integer>, StandIn> standIns = new HashMap<>();
  private Programs programs;
  private Screen screen;

  public static void main(String[] args) {
    System.exit(
        new CommandLine(new WholeProcess())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .execute(args));
  }

  @Override
  public Integer call() throws Exception {
    programs =
        new Programs(tree, Files.createTempDirectory(tree.toAbsolutePath().getParent(), "bench-"));
    IO.println(
        "Java "
            + Runtime.version()
            + ", "
            + Runtime.getRuntime().availableProcessors()
            + " cores. The programs' output is in "
            + programs.scratch());
    try {
      for (Trial part : parts) {
        switch (part) {
          case REPORT -> reports(cluster());
          case DELAYED -> delayed();
          case NODE -> oneNode(cluster());
          case BARS -> bars();
          case START -> start();
          case GROWTH -> growth();
          case RECORDED -> recorded();
          case WHY -> why();
          case FRAMES -> frames();
          case REWIND -> rewind();
          case LARGEST -> largest();
          case STEADY -> steady();
        }
        standIns.values().forEach(StandIn::close);
        standIns.clear();
      }
    } finally {
      if (screen != null) {
        screen.close();
      }
    }
    return 0;
  }

  private void reports(Path cluster) throws Exception {
    BareDownload download = new BareDownload(cluster);
    AtomicLong bytes = new AtomicLong();
    Race race =
        new Race()
            .add(
                "bare download",
                () -> {
                  long started = System.nanoTime();
                  bytes.set(download.run());
                  return new Child.Cost((System.nanoTime() - started) / 1e9, 0);
                })
            .add("report -o json", report(cluster));
    for (Map.Entry<String, String> other : beside.entrySet()) {
      race.add(other.getKey(), programs.shell(cluster, other.getValue()));
    }
    race.run("A report of " + Words.count(download.nodes().size(), "node"), runs);
    JsonNode report = new JsonMapper().readTree(programs.scratch().resolve("report.json"));
    IO.println(
        "  "
            + bytes.get() / 1_000_000
            + " MB of JSON; usage: "
            + report
                .get("nodes")
                .valueStream()
                .collect(
                    Collectors.groupingBy(
                        node -> node.get("usage").asString(), Collectors.counting()))
            + "; red: "
            + report
                .get("flags")
                .valueStream()
                .filter(flag -> flag.get("severity").asString().equals("red"))
                .map(flag -> flag.get("node").asString("the cluster"))
                .distinct()
                .sorted()
                .toList());
  }

  /** The stand-in has no discovery, without which kubectl does not run. */
  private void oneNode(Path cluster) throws Exception {
    String node = new BareDownload(cluster).nodes().getLast();
    Race race = new Race();
    if (kubeconfig != null) {
      race.add("kubectl describe node", programs.shell(cluster, "kubectl describe node " + node));
    }
    race.add("explain", programs.plimsoll(cluster, "explain", node))
        .add("why node/NAME", programs.plimsoll(cluster, "why", "node/" + node))
        .run("One node", runs);
  }

  private void delayed() throws Exception {
    IO.println("\nWith a round trip of 50 ms to the API server");
    try (DelayedRelay relay =
        new DelayedRelay(cluster(), Duration.ofMillis(50), programs.scratch())) {
      reports(relay.kubeconfig());
      oneNode(relay.kubeconfig());
    }
  }

  private void bars() throws Exception {
    List<String> nodes = new BareDownload(cluster()).nodes();
    Race race = new Race();
    Path terminal = programs.scratch().resolve("k9s.txt");
    ProcessBuilder k9s = programs.k9s(cluster(), terminal);
    // The stand-in has no discovery, without which k9s does not start.
    if (k9s != null && kubeconfig != null) {
      race.add(
          "k9s's first rows",
          () -> {
            try (Child child = new Child(k9s)) {
              return new Child.Cost(
                  child.until(
                      () ->
                          Files.readString(terminal, StandardCharsets.ISO_8859_1)
                              .contains(nodes.getFirst())),
                  0);
            }
          });
    }
    race.add("first bars, " + Words.count(nodes.size(), "node"), firstBars(cluster()))
        .add("first bars, stand-in of 5 nodes", firstBars(standIn(5, 0).kubeconfig()))
        .add("first bars, stand-in of 5,000 nodes", firstBars(standIn(5000, 0).kubeconfig()))
        .run("From start to the first screen of nodes", runs);
  }

  private void start() throws Exception {
    Path small = standIn(5, 0).kubeconfig();
    ProcessBuilder window = uncached(programs.window(small, screen()));
    new Race()
        .add("report", report(small))
        .add("report, no AOT cache", uncached(report(small)))
        .add("first bars", firstBars(small))
        .add("first bars, no AOT cache", () -> firstBars(window))
        .run("Start-up, on a stand-in of 5 nodes", runs);
  }

  private void growth() throws Exception {
    new Race()
        .add("500 nodes", report(standIn(500, 0).kubeconfig()))
        .add("5,000 nodes", report(standIn(5000, 0).kubeconfig()))
        .add("5,000 nodes, 2,000 Pending pods", report(standIn(5000, 2000).kubeconfig()))
        .run("A report of a stand-in", runs);
  }

  private void recorded() throws Exception {
    List<Path> recordings = List.of(recording(20, 1), recording(200, 1), recording(20, 10));
    String postmortem = programs.scratch().resolve("postmortem.html").toString();
    for (List<String> words :
        List.of(List.of("why"), List.of("workloads"), List.of("export", "--out", postmortem))) {
      Race race = new Race();
      for (Path recording : recordings) {
        race.add(recording.getFileName().toString(), programs.onRecording(recording, words));
      }
      race.run(words.getFirst() + " of a recording", runs);
    }
  }

  private Path recording(int nodes, int hours) {
    Path file = programs.scratch().resolve(nodes + "-nodes-" + hours + "-h.plimsoll");
    try (RecordingWriter writer = RecordingWriter.converting(file, true)) {
      new SyntheticPolls(nodes, 1)
          .emit(Duration.ofHours(hours).dividedBy(SyntheticPolls.INTERVAL), writer::append);
      writer.finish();
    }
    return file;
  }

  private void why() throws Exception {
    Crowd crowd = new Crowd(5000, 0);
    try (StandIn largest = new StandIn(crowd, 0, programs.scratch())) {
      new Race()
          .add("report, 5 nodes", report(standIn(5, 0).kubeconfig()))
          .add(
              "why of one pod, 5,000 nodes",
              programs.plimsoll(largest.kubeconfig(), "why", crowd.firstPod(2500)))
          .run("One pod of a stand-in", runs);
      IO.println("  Requests of all rounds: " + largest.traffic().drain());
    }
  }

  private void frames() throws Exception {
    for (int nodes : List.of(50, 5000)) {
      IO.println(
          "\nUI-thread CPU time for each action, on a stand-in of "
              + Words.count(nodes, "node")
              + ": median");
      probe(FrameProbe.class, standIn(nodes, 0), 0);
    }
  }

  private void rewind() throws Exception {
    IO.println("\nGoing back in time on a stand-in of 5,000 nodes");
    probe(RewindProbe.class, standIn(5000, 2000), requireNonNullElse(minutes, 5));
  }

  private void probe(Class<?> main, StandIn cluster, int waiting) throws Exception {
    try (Child probe = new Child(programs.probe(main, cluster.kubeconfig(), screen(), waiting))) {
      probe.process().getInputStream().transferTo(System.out);
      probe.finish();
    }
  }

  private void largest() throws Exception {
    IO.println(
        "\n"
            + "The window on a stand-in of 5,000 nodes, with 2,000 Pending pods; and each minute's"
            + " requests");
    StandIn largest = standIn(5000, 2000);
    new Vigil(screen())
        .keep(
            programs.window(largest.kubeconfig(), screen()),
            requireNonNullElse(minutes, 15),
            false,
            largest.traffic()::drain);
  }

  private void steady() throws Exception {
    IO.println("\nThe window, left open with 4 MiB of history, which 1,000 nodes fill in minutes");
    ProcessBuilder window = programs.window(cluster(), screen());
    window.environment().put("PLIMSOLL_JAVA_OPTS", "-Dplimsoll.history.mib=4");
    new Vigil(screen()).keep(window, requireNonNullElse(minutes, 30), true, () -> "");
  }

  private ProcessBuilder report(Path cluster) {
    return programs
        .plimsoll(cluster, "report", "-o", "json")
        .redirectOutput(programs.scratch().resolve("report.json").toFile());
  }

  private Callable<Child.Cost> firstBars(Path cluster) {
    return () -> firstBars(programs.window(cluster, screen()));
  }

  private Child.Cost firstBars(ProcessBuilder window) throws Exception {
    while (screen().showsBars()) {
      Thread.sleep(10);
    }
    // The server may still be busy with the last trial's lists.
    Thread.sleep(1000);
    try (Child child = new Child(window)) {
      return new Child.Cost(child.until(screen()::showsBars), 0);
    }
  }

  /** The launcher leaves its cache out when it is given any AOT option. */
  private static ProcessBuilder uncached(ProcessBuilder program) {
    program.environment().put("PLIMSOLL_JAVA_OPTS", "-XX:AOTMode=auto");
    return program;
  }

  private Path cluster() throws Exception {
    return kubeconfig != null ? kubeconfig : standIn(1000, 0).kubeconfig();
  }

  private StandIn standIn(int nodes, int pending) throws Exception {
    if (!standIns.containsKey(List.of(nodes, pending))) {
      standIns.put(
          List.of(nodes, pending),
          new StandIn(new Crowd(nodes, pending), CHURN, programs.scratch()));
    }
    return standIns.get(List.of(nodes, pending));
  }

  private Screen screen() throws IOException {
    screen = screen != null ? screen : new Screen(programs.scratch());
    return screen;
  }

  private enum Trial {
    REPORT,
    NODE,
    DELAYED,
    BARS,
    START,
    GROWTH,
    RECORDED,
    WHY,
    FRAMES,
    REWIND,
    LARGEST,
    STEADY
  }
}
