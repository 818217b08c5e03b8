package dev.plimsoll.bench.standin;

import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/**
 * JSON text with holes, written {@code ~0~} inside a string or {@code "#0#"} for a number. Filling
 * it parses nothing.
 */
final class Template {
  private static final Pattern HOLE = Pattern.compile("~(\\d)~|\"#(\\d)#\"");

  private final List<byte[]> pieces = new ArrayList<>();
  private final List<Integer> holes = new ArrayList<>();

  Template(JsonNode json) {
    this(json.toString());
  }

  Template(String text) {
    Matcher hole = HOLE.matcher(text);
    int from = 0;
    while (hole.find()) {
      pieces.add(text.substring(from, hole.start()).getBytes(StandardCharsets.UTF_8));
      holes.add(Integer.valueOf(requireNonNullElse(hole.group(1), hole.group(2))));
      from = hole.end();
    }
    pieces.add(text.substring(from).getBytes(StandardCharsets.UTF_8));
  }

  void fill(ByteArrayOutputStream out, Object... values) {
    byte[][] encoded = new byte[values.length][];
    Arrays.setAll(encoded, i -> values[i].toString().getBytes(StandardCharsets.UTF_8));
    for (int i = 0; i < holes.size(); i++) {
      out.writeBytes(pieces.get(i));
      out.writeBytes(encoded[holes.get(i)]);
    }
    out.writeBytes(pieces.getLast());
  }
}
