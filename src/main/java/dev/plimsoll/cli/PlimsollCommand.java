package dev.plimsoll.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** {@code plimsoll} itself. */
@Command(
    name = "plimsoll",
    description = "Shows where every byte of a Kubernetes node's memory went.")
final class PlimsollCommand implements Callable<Integer> {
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
    return ExitCode.DONE;
  }
}
