package dev.plimsoll.recording;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatRuntimeException;

import com.github.luben.zstd.Zstd;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PackingTest {
  /** Three of these take more than a piece, and two take less. */
  private static final int LENGTH = Packing.PIECE * 2 / 5;

  private static final byte[] PACKED =
      Packing.pack(out -> IntStream.range(0, 5).forEach(i -> out.text(text(i))));

  @Test
  void whatOutgrowsAPieceComesBackWhole() {
    In in = new In(Packing.unpack(PACKED), null);

    assertThat(Zstd.getFrameContentSize(PACKED)).isLessThanOrEqualTo(Packing.PIECE);
    assertThat(IntStream.range(0, 5).allMatch(i -> in.text().equals(text(i)))).isTrue();
  }

  @Test
  void aCutOrAChangeInTheLastPieceIsNoticed() {
    byte[] changed = PACKED.clone();
    changed[changed.length - 1]++;

    assertThatRuntimeException().isThrownBy(() -> Packing.unpack(changed));
    assertThatRuntimeException()
        .isThrownBy(() -> Packing.unpack(Arrays.copyOf(PACKED, PACKED.length - 1)));
  }

  @Test
  void theLimitIsOnAllPiecesTogether() {
    byte[] piece = Zstd.compress(new byte[Packing.PIECE]);
    ByteArrayOutputStream many = new ByteArrayOutputStream();
    // 129 × 4 MiB = 516 MiB.
    IntStream.range(0, 129).forEach(_ -> many.writeBytes(piece));

    assertThatRuntimeException()
        .isThrownBy(() -> Packing.unpack(many.toByteArray()))
        .withMessageContaining("512");
  }

  private static String text(int number) {
    return Integer.toString(number).repeat(LENGTH);
  }
}
