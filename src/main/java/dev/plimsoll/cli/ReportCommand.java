package dev.plimsoll.cli;

import dev.plimsoll.flags.Analysis;
import dev.plimsoll.report.CsvReport;
import dev.plimsoll.report.JsonReport;
import dev.plimsoll.report.TextReport;
import dev.plimsoll.view.Listing;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code plimsoll report}. */
@Command(
    name = "report",
    description = "Prints every node's memory once.",
    footer = {
      "%nExamples:",
      "  plimsoll report --context prod -l pool=batch",
      "  plimsoll report -f bundle.tar.gz -o json",
      "  plimsoll report --demo --sort headroom"
    })
final class ReportCommand implements Callable<Integer> {
  @Option(
      names = {"-o", "--output"},
      paramLabel = "FORMAT",
      description = "table (default), json or csv.")
  private Format format = Format.TABLE;

  @Mixin private ViewChoices view = new ViewChoices();
  @Mixin private SourceOptions source = new SourceOptions();
  @Mixin private Terminal terminal = new Terminal();

  @Override
  public Integer call() {
    Analysis analysis = source.analyze(terminal);
    switch (format) {
      case TABLE ->
          new TextReport(terminal.out(), terminal.paint())
              .report(Listing.of(analysis, view.options()));
      case JSON -> JsonReport.report(terminal.out(), analysis);
      case CSV -> CsvReport.write(terminal.out(), Listing.of(analysis, view.options()));
    }
    return ExitCode.DONE;
  }

  enum Format {
    TABLE,
    JSON,
    CSV
  }
}
