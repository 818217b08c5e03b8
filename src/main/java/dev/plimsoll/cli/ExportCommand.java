package dev.plimsoll.cli;

import dev.plimsoll.chart.NodeChart;
import dev.plimsoll.chart.Palette;
import dev.plimsoll.chart.Theme;
import dev.plimsoll.model.InputException;
import dev.plimsoll.report.OutputFile;
import dev.plimsoll.report.PictureFile;
import dev.plimsoll.view.Listing;
import dev.plimsoll.view.Scale;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code plimsoll export}. */
@Command(
    name = "export",
    description = "Writes the chart as .png or .svg, or a postmortem as .html or .md.",
    footer = {
      "%nExamples:",
      "  plimsoll export --out nodes.png --2x",
      "  plimsoll export -l pool=batch --scale absolute --out batch.svg",
      "  plimsoll export -f night.plimsoll --from 2026-12-25T03:00Z --redact --out postmortem.html"
    })
final class ExportCommand implements Callable<Integer> {
  @SuppressWarnings("NullAway.Init")
  @Option(
      names = "--out",
      required = true,
      paramLabel = "FILE",
      description = "Where to write. Its extension picks the format.")
  private Path out;

  @Option(names = "--2x", description = "A PNG with twice the pixels each way.")
  private boolean doubled;

  @Option(
      names = "--theme",
      paramLabel = "THEME",
      description = "light (default), dark or high-contrast.")
  private Theme theme = Theme.LIGHT;

  @Option(
      names = "--scale",
      paramLabel = "SCALE",
      description = "percent (default): every node is as long; absolute: by capacity.")
  private Scale scale = Scale.PERCENT;

  @Option(names = "--compact", description = "One line for each node.")
  private boolean compact;

  @Mixin private ViewChoices view = new ViewChoices();
  @Mixin private SourceOptions source = new SourceOptions();
  @Mixin private Terminal terminal = new Terminal();

  @Override
  public Integer call() {
    String format = OutputFile.extension(out);
    if (!Set.of("png", "svg").contains(format)) {
      throw new InputException(
          "Cannot tell the format of " + out + ": end its name in .png, .svg, .html or .md.");
    }
    OutputFile.check(out);
    Listing listing =
        Listing.of(source.analyze(terminal), view.options().withScale(scale).withCompact(compact));
    PictureFile.write(out, NodeChart.of(listing, Palette.of(theme)), doubled ? 2 : 1);
    if (!NodeChart.leftOut(listing).isEmpty()) {
      terminal.warn(NodeChart.leftOut(listing));
    }
    terminal.say("wrote " + out);
    return ExitCode.DONE;
  }
}
