package dev.plimsoll.cli;

import picocli.CommandLine.Option;

/** A mixin for the commands that print either a table or JSON. */
final class TableOrJson {
  @Option(
      names = {"-o", "--output"},
      paramLabel = "FORMAT",
      description = "table (default) or json.")
  private Format format = Format.TABLE;

  Format format() {
    return format;
  }

  enum Format {
    TABLE,
    JSON
  }
}
