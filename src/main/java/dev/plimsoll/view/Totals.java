package dev.plimsoll.view;

import dev.plimsoll.accounting.Figure;
import dev.plimsoll.model.Origin;
import java.math.BigInteger;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Figures added up over nodes. */
public final class Totals {
  private Totals() {}

  /** The sum, as certain as its least certain term. An unknown term makes it a lower bound. */
  public static Figure sum(List<Figure> figures) {
    Figure first = figures.stream().filter(Figure::known).findFirst().orElse(null);
    if (first == null) {
      return figures.isEmpty()
          ? Figure.unknown(Origin.NODE, "there is no node to add up")
          : figures.getFirst();
    }
    BigInteger sum = BigInteger.ZERO;
    Set<Figure.Certainty> doubts = EnumSet.noneOf(Figure.Certainty.class);
    for (Figure figure : figures) {
      sum = sum.add(BigInteger.valueOf(figure.orZero()));
      if (figure.exact() == null) {
        doubts.add(figure.known() ? figure.certainty() : Figure.Certainty.AT_LEAST);
      }
    }
    Figure total =
        Figure.derived(
            sum.bitLength() < Long.SIZE ? sum.longValue() : sum.signum() * Long.MAX_VALUE,
            first.origin(),
            null);
    return doubts.isEmpty()
        ? total
        : total.as(
            doubts.size() > 1 ? Figure.Certainty.ESTIMATE : doubts.iterator().next(),
            "not known exactly on every node");
  }
}
