package dev.plimsoll.cli;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What one command line printed, run in this process. */
public record Run(int exit, String out, String err) {

  /** Arguments may be anything with a fitting {@code toString()}, such as paths. */
  public static Run of(Object... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exit = Main.run(new PrintWriter(out), new PrintWriter(err), words(args));
    return new Run(exit, out.toString(), err.toString());
  }

  /** Runs a line against this one command alone. */
  public static Run only(Class<?> command, Object... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exit = Main.run(List.of(command), new PrintWriter(out), new PrintWriter(err), words(args));
    return new Run(exit, out.toString(), err.toString());
  }

  public JsonNode json() {
    return JsonMapper.shared().readTree(out);
  }

  private static String[] words(Object... args) {
    return Arrays.stream(args).map(String::valueOf).toArray(String[]::new);
  }
}
