package dev.plimsoll.cli;

import java.util.concurrent.Callable;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code plimsoll completion}. */
@Command(
    name = "completion",
    description = "Prints the script that completes commands and options in bash and zsh.",
    footer = {"%nExample:", "  source <(plimsoll completion bash)"})
final class CompletionCommand implements Callable<Integer> {
  /** One script serves both. */
  @Parameters(arity = "0..1", paramLabel = "SHELL", description = "bash (default) or zsh.")
  Dialect dialect = Dialect.BASH;

  @Mixin private Terminal terminal = new Terminal();

  @Override
  public Integer call() {
    CommandLine line = Main.configure(new CommandLine(new PlimsollCommand()), Commands.ALL);
    terminal.out().print(AutoComplete.bash("plimsoll", line));
    // The script calls bash's compopt on every Tab, and zsh has none.
    terminal.out().print("type compopt > /dev/null 2>&1 || compopt() { :; }\n");
    return ExitCode.DONE;
  }

  enum Dialect {
    BASH,
    ZSH
  }
}
