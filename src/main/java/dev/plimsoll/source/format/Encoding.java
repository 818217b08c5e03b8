package dev.plimsoll.source.format;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Tells text from binary data, and UTF-8 from the wide encodings that Windows tools write. */
final class Encoding {
  private static final int HEAD = 2048;

  private Encoding() {}

  /** The stream as characters; null if it is not text. A byte-order mark is left in. */
  static @Nullable Reader decode(InputStream raw) {
    try {
      InputStream in = new BufferedInputStream(raw, 1 << 16);
      in.mark(HEAD);
      byte[] head = in.readNBytes(HEAD);
      in.reset();
      Charset charset = charset(head);
      return binary(new String(head, charset)) ? null : new InputStreamReader(in, charset);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static Charset charset(byte[] head) {
    String start = new String(head, 0, Math.min(4, head.length), StandardCharsets.ISO_8859_1);
    if (start.equals("\377\376\0\0")) {
      return StandardCharsets.UTF_32LE;
    }
    if (start.equals("\0\0\376\377")) {
      return StandardCharsets.UTF_32BE;
    }
    int[] zeros = new int[2];
    for (int at = 0; at < head.length; at++) {
      zeros[at % 2] += head[at] == 0 ? 1 : 0;
    }
    if (start.startsWith("\377\376") || zeros[1] - zeros[0] > head.length * 0.4) {
      return StandardCharsets.UTF_16LE;
    }
    return start.startsWith("\376\377") || zeros[0] - zeros[1] > head.length * 0.4
        ? StandardCharsets.UTF_16BE
        : StandardCharsets.UTF_8;
  }

  /** A few NULs are text: they separate the arguments in {@code /proc/PID/cmdline}. */
  private static boolean binary(String head) {
    long nuls = head.chars().filter(c -> c == 0).count();
    long controls = head.chars().filter(c -> (c > 0 && c < 7) || (c > 13 && c < 26)).count();
    return nuls * 5 > head.length() || controls * 50 > head.length();
  }
}
