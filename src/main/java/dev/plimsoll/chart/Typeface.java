package dev.plimsoll.chart;

import static java.util.Objects.requireNonNull;

import java.awt.Font;
import java.awt.FontFormatException;
import java.awt.font.FontRenderContext;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

/** The bundled font, Inter, so that text measures the same on screen, in exports and everywhere. */
public final class Typeface {
  public static final String FAMILY = "Inter";

  /** The font files on the class path. */
  public static final List<String> FILES =
      List.of(
          "/com/formdev/flatlaf/fonts/inter/Inter-Regular.otf",
          "/com/formdev/flatlaf/fonts/inter/Inter-Bold.otf");

  private static final FontRenderContext MEASURE = new FontRenderContext(null, true, true);

  // Not registered by name, since for that AWT first reads every font of the system.
  private static final Font REGULAR = load(FILES.getFirst());
  private static final Font BOLD = load(FILES.getLast());

  public static final Font SMALL = plain(11);
  public static final Font SMALL_BOLD = bold(11);
  public static final Font BODY = plain(13);
  public static final Font BODY_BOLD = bold(13);
  public static final Font TITLE = bold(20);

  private Typeface() {}

  public static Font plain(int size) {
    return REGULAR.deriveFont(Font.PLAIN, (float) size);
  }

  public static Font bold(int size) {
    return BOLD.deriveFont(Font.BOLD, (float) size);
  }

  /** The font or, for a script that it lacks, the system's at the same size. */
  public static Font covering(Font font, String text) {
    return font.canDisplayUpTo(text) < 0
        ? font
        : new Font(Font.SANS_SERIF, font.getStyle(), font.getSize());
  }

  public static double width(Font font, String text) {
    return covering(font, text).getStringBounds(text, MEASURE).getWidth();
  }

  /** The text, shortened with an ellipsis if need be: at its end, or in the middle for a name. */
  public static String fit(Font font, String text, double width, boolean keepEnd) {
    String fitted = text;
    int kept = text.length();
    for (double now = width(font, text); now > width && kept > 0; now = width(font, fitted)) {
      kept = Math.max(0, Math.min(kept - 1, (int) (kept * width / now) + 1));
      int tail = keepEnd ? kept / 2 : 0;
      fitted =
          text.substring(0, kept - tail).stripTrailing()
              + "…"
              + text.substring(text.length() - tail);
    }
    return fitted;
  }

  /** The text broken into lines at spaces, and inside any word that is wider than a line. */
  public static List<String> wrap(Font font, String text, double width) {
    List<String> lines = new ArrayList<>();
    String rest = text;
    while (rest.length() > 1 && width(font, rest) > width) {
      int end = Math.max(1, fit(font, rest, width, false).length() - 1);
      int space = rest.lastIndexOf(' ', end);
      end = space > 0 ? space : end;
      lines.add(rest.substring(0, end));
      rest = rest.substring(end).stripLeading();
    }
    lines.add(rest);
    return lines;
  }

  private static Font load(String file) {
    try (InputStream in = requireNonNull(Typeface.class.getResourceAsStream(file))) {
      return Font.createFont(Font.TRUETYPE_FONT, in);
    } catch (IOException | FontFormatException unreadable) {
      return new Font(Font.SANS_SERIF, Font.PLAIN, 1);
    }
  }
}
