package dev.plimsoll.model.spec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Expected values are those of apimachinery's quantity tests, or powers of two and ten. */
class QuantityTest {
  @ParameterizedTest
  @CsvSource({
    "100.035k, 100035",
    "1.3E+6, 1300000",
    "1.G, 1000000000",
    "0.5Mi, 524288",
    ".5Ki, 512",
    "100.035Ki, 102436",
    "0.05Gi, 53687092",
    "53687091200m, 53687092",
    "9Ei, 9223372036854775807",
    "400m, 1",
    "-400m, -1",
    "1E, 1000000000000000000",
    "1E3, 1000",
    "1e-3, 1",
    "+2Ki, 2048",
    "0, 0",
    "512Mi, 536870912",
    "2147483647Gi, 2305843008139952128",
    "2147483648Gi, 2305843009213693952",
    "8589934592Gi, 9223372036854775807",
    "999999999999999999, 999999999999999999",
    "9999999999999999999, 9223372036854775807",
    "1Ti, 1099511627776",
    "1Pi, 1125899906842624"
  })
  void bytesAreRoundedAwayFromZero(String text, long bytes) {
    assertThat(Quantity.parse(text).value()).isEqualTo(bytes);
  }

  @Test
  void fractionsStayExactToANano() {
    assertThat(Quantity.parse("100.035Ki").decimal()).isEqualByComparingTo("102435.84");
    assertThat(Quantity.parse("3.001n")).isEqualTo(Quantity.parse("4n"));
    assertThat(Quantity.parse("400m").plus(Quantity.parse("400m")).value()).isEqualTo(1);
    assertThat(Quantity.parse("1500u").milliValue()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1.1.M", "0.1mi", "1i", "-3.01e-", "", "1K", "1mi", "1MB", "1 Mi", " 1", "Mi", "1ki",
        "1e3Mi"
      })
  void invalidTextIsNamed(String text) {
    assertThatThrownBy(() -> Quantity.parse(text))
        .isInstanceOf(NumberFormatException.class)
        .hasMessageContaining("\"" + text + "\"");
  }

  @Test
  void whatDoesNotFitIsMarked() {
    assertThat(Quantity.parse("10E").saturated()).isTrue();
    assertThat(Quantity.parse("1e999999999").saturated()).isTrue();
    assertThat(Quantity.parse("7Ei").saturated()).isFalse();
    assertThat(Quantity.parse("7Ei").plus(Quantity.parse("7Ei")).saturated()).isTrue();
  }

  @Property(seed = "11", tries = 300)
  void textReadsBackAndSumsUndo(
      @ForAll @LongRange(min = -(1L << 60), max = 1L << 60) long whole,
      @ForAll @IntRange(max = 999_999_999) int nanos,
      @ForAll @LongRange(max = 1L << 40) long millis) {
    Quantity quantity = new Quantity(whole, nanos);
    Quantity other = Quantity.parse(millis + "m");
    assertThat(Quantity.parse(quantity.toString())).isEqualTo(quantity);
    assertThat(quantity.plus(other).decimal())
        .isEqualByComparingTo(quantity.decimal().add(other.decimal()));
    assertThat(quantity.plus(other).minus(other)).isEqualTo(quantity);
  }
}
