package dev.plimsoll.recording;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.Consumer;

/** The bytes of a frame as it is written. */
final class Out {
  private final int piece;
  private final Consumer<byte[]> spill;
  private byte[] bytes = new byte[1 << 10];
  private int size;

  /** Keeps every byte. */
  Out() {
    this(Integer.MAX_VALUE, _ -> {});
  }

  /** Hands over what it holds whenever that would grow past the size of a piece. */
  Out(int piece, Consumer<byte[]> spill) {
    this.piece = piece;
    this.spill = spill;
  }

  /** Seven bits a byte, lowest first. */
  void unsigned(long number) {
    reserve(10);
    long rest = number;
    while ((rest & ~0x7FL) != 0) {
      bytes[size++] = (byte) (rest | 0x80);
      rest >>>= 7;
    }
    bytes[size++] = (byte) rest;
  }

  void signed(long number) {
    unsigned(zigzag(number));
  }

  /** Interleaves positive and negative numbers, so that small ones of either sign stay short. */
  static long zigzag(long number) {
    return (number << 1) ^ (number >> 63);
  }

  void text(String text) {
    block(text.getBytes(StandardCharsets.UTF_8));
  }

  void block(byte[] block) {
    unsigned(block.length);
    reserve(block.length);
    System.arraycopy(block, 0, bytes, size, block.length);
    size += block.length;
  }

  /** The bytes that have not been handed over. */
  byte[] toBytes() {
    return Arrays.copyOf(bytes, size);
  }

  private void reserve(int more) {
    if (size > 0 && more > piece - size) {
      spill.accept(toBytes());
      size = 0;
    }
    if (size + more > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(size + more, 2 * size));
    }
  }
}
