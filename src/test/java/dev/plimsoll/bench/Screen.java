package dev.plimsoll.bench;

import static java.util.Objects.requireNonNull;

import dev.plimsoll.chart.Ink;
import dev.plimsoll.chart.Palette;
import dev.plimsoll.chart.Theme;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A display of its own under Xvfb, whose pixels are read from the file that holds them. */
final class Screen implements AutoCloseable {
  private static final int WIDTH = 1440;
  private static final int HEIGHT = 920;

  /** So many pixels in a row are a fill, and no edge of a letter. */
  private static final int RUN = 24;

  private final Set<Integer> fills;
  private final Child server;
  private final String display;
  private final IntBuffer pixels;

  Screen(Path folder) throws IOException {
    Palette palette = Palette.of(Theme.LIGHT);
    fills =
        Stream.of(Ink.RESERVED, Ink.KUBE_RESERVED, Ink.REQUESTS)
            .map(ink -> palette.color(ink).getRGB() & 0xffffff)
            .collect(Collectors.toSet());
    server =
        new Child(
            new ProcessBuilder(
                    "Xvfb",
                    "-displayfd",
                    "1",
                    "-noreset",
                    "-nolisten",
                    "tcp",
                    "-screen",
                    "0",
                    WIDTH + "x" + HEIGHT + "x24",
                    "-fbdir",
                    folder.toString())
                .redirectError(ProcessBuilder.Redirect.DISCARD));
    display = ":" + requireNonNull(server.process().inputReader().readLine(), "Xvfb did not start");
    try (FileChannel file = FileChannel.open(folder.resolve("Xvfb_screen0"))) {
      // The pixels are the end of an XWD file.
      ByteBuffer image =
          file.map(
              FileChannel.MapMode.READ_ONLY,
              file.size() - 4L * WIDTH * HEIGHT,
              4L * WIDTH * HEIGHT);
      pixels = image.order(ByteOrder.nativeOrder()).asIntBuffer();
    }
  }

  String display() {
    return display;
  }

  /**
   * Whether a segment of a node's bar is on screen. The legend's swatches are too narrow to count.
   */
  boolean showsBars() {
    for (int y = 0; y < HEIGHT; y += 4) {
      int run = 0;
      for (int at = y * WIDTH + 1; at < (y + 1) * WIDTH; at++) {
        run = pixels.get(at) == pixels.get(at - 1) ? run + 1 : 0;
        if (run == RUN && fills.contains(pixels.get(at) & 0xffffff)) {
          return true;
        }
      }
    }
    return false;
  }

  @Override
  public void close() {
    server.close();
  }
}
