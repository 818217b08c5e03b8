package dev.plimsoll.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A program under measurement. Closing ends it and its descendants. It needs Linux's /proc. */
final class Child implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(5);

  private final long started = System.nanoTime();
  private final Process process;

  Child(ProcessBuilder program) throws IOException {
    process = program.start();
  }

  Process process() {
    return process;
  }

  double seconds() {
    return (System.nanoTime() - started) / 1e9;
  }

  /** The seconds from its start until the condition holds. */
  double until(Callable<Boolean> condition) throws Exception {
    while (!condition.call()) {
      if (!process.isAlive() || seconds() > PATIENCE.toSeconds()) {
        throw new IOException(
            "What was awaited never came, and the program "
                + (process.isAlive() ? "still runs" : "has ended"));
      }
      Thread.sleep(10);
    }
    return seconds();
  }

  /** Waits for a successful exit. */
  Cost finish() throws IOException, InterruptedException {
    double peak = 0;
    while (!process.waitFor(10, TimeUnit.MILLISECONDS)) {
      peak = Math.max(peak, peakMebibytes());
    }
    if (process.exitValue() != 0) {
      throw new IOException("The program ended with " + process.exitValue());
    }
    return new Cost(seconds(), peak);
  }

  /** The kernel's high-water mark of resident memory. */
  double peakMebibytes() {
    return status("VmHWM") / 1024.0;
  }

  /** A figure of /proc/PID/status; 0 once the process has gone. */
  long status(String field) {
    try {
      Matcher figure =
          Pattern.compile(field + ":\\s+(\\d+)")
              .matcher(Files.readString(Path.of("/proc/" + process.pid() + "/status")));
      return figure.find() ? Long.parseLong(figure.group(1)) : 0;
    } catch (IOException gone) {
      return 0;
    }
  }

  double cpuSeconds() {
    return process.info().totalCpuDuration().orElseThrow().toMillis() / 1e3;
  }

  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroy();
    process.onExit().join();
  }

  record Cost(double seconds, double mebibytes) {}
}
