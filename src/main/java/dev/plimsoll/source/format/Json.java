package dev.plimsoll.source.format;

import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.function.Function;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.UnexpectedEndOfInputException;
import tools.jackson.core.json.JsonFactory;

/** Runs a reader over a JSON stream, within limits, and words its failures. */
public final class Json {
  public static final int MAX_DEPTH = 200;

  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(MAX_DEPTH)
                  .maxStringLength(8 << 20)
                  .build())
          .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
          .build();

  private Json() {}

  /**
   * Gives the reader a parser that stands on the first token.
   *
   * @throws FormatException if the text is not what the reader expects
   * @throws UncheckedIOException if the stream fails
   */
  public static <T> T read(InputStream in, Function<JsonParser, T> reader) {
    try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), in)) {
      if (parser.nextToken() == null) {
        throw new FormatException("it is empty");
      }
      return reader.apply(parser);
    } catch (JacksonIOException failure) {
      throw new UncheckedIOException(failure.getCause());
    } catch (JacksonException failure) {
      throw explain(failure);
    }
  }

  /** Jackson's own messages quote the input, which may hold a secret, so they are not passed on. */
  static FormatException explain(JacksonException failure) {
    TokenStreamLocation at = failure.getLocation();
    String place = at == null || at.getLineNr() < 1 ? "" : " at line " + at.getLineNr();
    return new FormatException(
        switch (failure) {
          case UnexpectedEndOfInputException _ -> "it is cut off" + place;
          case StreamConstraintsException _ ->
              "it nests deeper than " + MAX_DEPTH + " levels or has a value over 8 MiB" + place;
          default -> "it is not valid JSON" + place;
        });
  }
}
