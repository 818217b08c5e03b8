package dev.plimsoll.source.files;

import dev.plimsoll.source.format.Reading;
import java.util.List;

/** What one text held, in order. */
record SavedText(Place place, List<Reading> readings) {}
