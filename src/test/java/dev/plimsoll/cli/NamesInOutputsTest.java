package dev.plimsoll.cli;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plimsoll.testing.Recordings;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.w3c.dom.Document;
import tools.jackson.databind.json.JsonMapper;

/** Whatever a name holds, every output shows it as text; and under --redact, none shows it. */
class NamesInOutputsTest {
  private static final String TAIL = "<script x=\"'\">,|`*[a](b)&amp;\u001b[2J\u0007\n=#";
  private static final String NODE = "=zebra" + TAIL;
  private static final Map<String, String> NAMES =
      Map.of(
          "bare",
          NODE,
          "swap-best-effort",
          "@yak" + TAIL,
          "job-4",
          "-okapi" + TAIL,
          "default",
          "+ibex" + TAIL,
          "batch",
          "=gnu" + TAIL);
  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Cf}&&[^\\r\\n]]");

  @SuppressWarnings("NullAway.Init")
  @TempDir
  private static Path folder;

  @BeforeAll
  static void renameARecording() throws IOException {
    Path capture = Recordings.capture("incidents");
    List<Path> files;
    try (Stream<Path> all = Files.walk(capture)) {
      files =
          all.filter(
                  file -> file.toString().endsWith(".json") && !file.endsWith("bare/configz.json"))
              .toList();
    }
    for (Path file : files) {
      String text = Files.readString(file);
      for (Map.Entry<String, String> name : NAMES.entrySet()) {
        text =
            text.replace(
                '"' + name.getKey() + '"', JsonMapper.shared().writeValueAsString(name.getValue()));
      }
      // A folder cannot have such a name everywhere, and a Summary says whose it is.
      Path copy =
          folder
              .resolve("in")
              .resolve(capture.relativize(file).toString().replaceFirst("^bare.", ""));
      Files.createDirectories(requireNonNull(copy.getParent()));
      Files.writeString(copy, text);
    }
  }

  static Stream<List<String>> printingCommands() {
    return Stream.of(
            "report",
            "report -o json",
            "report -o csv",
            "report --group pool",
            "check",
            "check -o json",
            "explain NODE",
            "explain NODE -o json",
            "fit --request 2Gi",
            "fit --request 2Gi -o json",
            "capacity",
            "capacity -o csv")
        .map(
            line ->
                Stream.of(line.split(" ")).map(word -> word.equals("NODE") ? NODE : word).toList());
  }

  private static Run run(List<String> words, Object... more) {
    Run run =
        Run.of(
            Stream.of(words, List.of("-f", folder.resolve("in")), List.of(more))
                .flatMap(List::stream)
                .toArray());
    assertThat(run.exit()).as(run.err()).isLessThan(2);
    return run;
  }

  private static String export(String name, Object... more) throws IOException {
    run(List.of("export", "--out", folder.resolve(name).toString()), more);
    return Files.readString(folder.resolve(name));
  }

  @ParameterizedTest
  @MethodSource("printingCommands")
  void noControlCharacterReachesTheTerminal(List<String> words) {
    Run run = run(words);

    assertThat(run.out()).containsAnyOf("zebra", "gnu");
    assertThat(run.out() + run.err()).doesNotContainPattern(CONTROL).doesNotContain("\n=#");
  }

  @ParameterizedTest
  @MethodSource("printingCommands")
  void noNameIsPrintedUnderRedaction(List<String> words) {
    assertRedacted(run(words, "--redact").out());
  }

  @Test
  void jsonGivesTheNameBackExactly() {
    assertThat(
            run(List.of("report", "-o", "json"))
                .json()
                .path("nodes")
                .valueStream()
                .map(node -> node.path("name").asString()))
        .contains(NODE);
  }

  @Test
  void noCsvCellStartsAFormula() {
    for (String command : List.of("report", "capacity")) {
      assertThat(run(List.of(command, "-o", "csv")).out())
          .doesNotContainPattern("(?m)(^|,)\"?=(zebra|gnu)");
    }
  }

  @Test
  void svgHoldsTheNameAsText() throws Exception {
    export("chart.svg");
    Document svg =
        DocumentBuilderFactory.newDefaultInstance()
            .newDocumentBuilder()
            .parse(folder.resolve("chart.svg").toFile());

    assertThat(svg.getElementsByTagName("script").getLength()).isZero();
    assertThat(svg.getDocumentElement().getTextContent()).contains("=zebra<script");
  }

  @Test
  void reportsHoldTheNameAsText() throws IOException {
    for (String text :
        List.of(
            export("report.html"), export("report.md").replaceAll("(?s)\n```\n.*?\n```\n", ""))) {
      assertThat(text)
          .contains("zebra&lt;script")
          .doesNotContain("<script", "\n=#")
          .doesNotContainPattern(CONTROL);
    }
  }

  @Test
  void diffHoldsTheNameAsText() {
    for (String format : List.of("table", "json")) {
      assertThat(
              Run.of("diff", Recordings.capture("healthy"), folder.resolve("in"), "-o", format)
                  .out())
          .contains("zebra")
          .doesNotContainPattern(CONTROL)
          .doesNotContain("\n=#");
    }
  }

  @Test
  void noNameIsExportedUnderRedaction() throws IOException {
    for (String name : List.of("hidden.svg", "hidden.md", "hidden.html")) {
      Matcher images = Pattern.compile("base64,([^\"]+)").matcher(export(name, "--redact"));
      assertRedacted(
          images.replaceAll(
              image ->
                  Matcher.quoteReplacement(
                      new String(
                          Base64.getDecoder().decode(image.group(1)), StandardCharsets.UTF_8))));
    }
  }

  private static void assertRedacted(String text) {
    assertThat(text)
        .isNotBlank()
        .doesNotContain(
            "zebra", "@yak", "okapi", "ibex", "=gnu", "log-reader", "too-big", folder.toString())
        .doesNotContainPattern("\\b(steady|swappy)\\b");
  }
}
