package dev.plimsoll.recording;

import static java.util.Objects.requireNonNullElse;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import dev.plimsoll.model.Bytes;
import dev.plimsoll.model.Snapshot;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One moment, compressed: a whole snapshot, or its difference from the last whole one. */
final class Frame {
  /**
   * The most that a frame may unpack to. One of 5,000 nodes with 150,000 pods takes under a quarter
   * of it.
   */
  static final int LARGEST = 512 << 20;

  private static final Codec SNAPSHOT = Codecs.of(Snapshot.class);
  private static final int LEVEL = 6;

  final Instant time;
  final boolean key;
  final byte[] data;

  Frame(Instant time, boolean key, byte[] data) {
    this.time = time;
    this.key = key;
    this.data = data;
  }

  /** Saved files may carry no time at all. Their one frame is filed under 1970. */
  static Instant timeOf(Snapshot snapshot) {
    return requireNonNullElse(snapshot.time(), Instant.EPOCH);
  }

  static Frame of(Snapshot snapshot, @Nullable Snapshot keyframe) {
    Out out = new Out();
    SNAPSHOT.write(out, snapshot, keyframe);
    try (ZstdCompressCtx zstd = new ZstdCompressCtx()) {
      return new Frame(
          timeOf(snapshot),
          keyframe == null,
          zstd.setLevel(LEVEL).setChecksum(true).setContentSize(true).compress(out.toBytes()));
    }
  }

  /** Throws an unchecked exception if the data is damaged. */
  Snapshot read(@Nullable Snapshot keyframe, @Nullable String onlyNode) {
    long size = Zstd.getFrameContentSize(data);
    if (size <= 0 || size > LARGEST) {
      throw new IllegalStateException("its size is not between 1 byte and " + Bytes.brief(LARGEST));
    }
    Snapshot snapshot =
        (Snapshot)
            SNAPSHOT.read(
                new In(Zstd.decompress(data, (int) size), onlyNode), key ? null : keyframe);
    if (!timeOf(snapshot).equals(time)) {
      throw new IllegalStateException("it holds another moment");
    }
    return snapshot;
  }
}
