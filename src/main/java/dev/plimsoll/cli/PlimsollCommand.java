package dev.plimsoll.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** {@code plimsoll} itself, which opens the window. */
@Command(
    name = "plimsoll",
    description = "Shows where every byte of a Kubernetes node's memory went.")
final class PlimsollCommand implements Callable<Integer> {
  @Mixin private SourceOptions source = new SourceOptions();
  @Mixin private Terminal terminal = new Terminal();

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = "--verbose",
      scope = ScopeType.INHERIT,
      description = "Show stack traces, and what was read.")
  boolean verbose;

  @Override
  public Integer call() {
    WindowLauncher.run(source, terminal, null);
    return ExitCode.DONE;
  }
}
