package dev.plimsoll.chart;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plimsoll.view.Fill;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PaletteTest {
  /** WCAG 2 level AA for text of ordinary size. */
  private static final double AA = 4.5;

  @ParameterizedTest
  @EnumSource
  void textMeetsAaOnEveryBackground(Theme theme) {
    Palette palette = Palette.of(theme);
    for (Ink text : List.of(Ink.TEXT, Ink.MUTED, Ink.ACCENT, Ink.RED, Ink.AMBER, Ink.GOOD)) {
      for (Ink ground :
          List.of(Ink.BACKGROUND, Ink.SURFACE, Ink.SELECTED, Ink.RED_TINT, Ink.AMBER_TINT)) {
        assertThat(palette.contrast(text, ground))
            .as("%s on %s", text, ground)
            .isGreaterThanOrEqualTo(AA);
      }
    }
    assertThat(palette.contrast(Ink.MUTED, Ink.UNREQUESTED)).isGreaterThanOrEqualTo(AA);
  }

  @ParameterizedTest
  @EnumSource
  void labelsMeetAaOnEveryFill(Theme theme) {
    Palette palette = Palette.of(theme);
    for (Fill fill : Fill.values()) {
      assertThat(palette.contrast(palette.textOn(Ink.of(fill)), Ink.of(fill)))
          .as("%s", fill)
          .isGreaterThanOrEqualTo(AA);
    }
  }

  @Test
  void blackOnWhiteIsTwentyOneToOne() {
    assertThat(Palette.of(Theme.HIGH_CONTRAST).contrast(Ink.TEXT, Ink.BACKGROUND))
        .isBetween(20.99, 21.01);
  }
}
