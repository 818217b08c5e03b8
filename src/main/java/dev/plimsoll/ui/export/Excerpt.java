package dev.plimsoll.ui.export;

import dev.plimsoll.report.postmortem.Block;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * As much of a draft as a window can show at once, with its charts already drawn.
 *
 * @param whole whether no block was left out
 */
record Excerpt(List<Block> blocks, Map<Block.Chart, BufferedImage> images, boolean whole) {
  private static final int MOST_BLOCKS = 90;
  private static final int MOST_CHARTS = 8;
  private static final int SHARP_UP_TO = 1000;

  static Excerpt of(List<Block> all) {
    List<Block> blocks = new ArrayList<>();
    Map<Block.Chart, BufferedImage> images = new HashMap<>();
    for (Block block : all) {
      if (blocks.size() == MOST_BLOCKS
          || (block instanceof Block.Chart && images.size() == MOST_CHARTS)) {
        break;
      }
      if (block instanceof Block.Chart chart) {
        images.put(chart, chart.picture().image(chart.picture().height() <= SHARP_UP_TO ? 2 : 1));
      }
      blocks.add(block);
    }
    return new Excerpt(blocks, images, blocks.size() == all.size());
  }
}
