package dev.plimsoll.view;

/** How the list of nodes is narrowed, ordered and drawn. */
public record ViewOptions(
    String filter, Grouping grouping, NodeOrder order, Scale scale, boolean compact) {
  public static final ViewOptions DEFAULT =
      new ViewOptions("", Grouping.NONE, NodeOrder.WORST, Scale.PERCENT, false);

  public ViewOptions withFilter(String other) {
    return new ViewOptions(other, grouping, order, scale, compact);
  }

  public ViewOptions withGrouping(Grouping other) {
    return new ViewOptions(filter, other, order, scale, compact);
  }

  public ViewOptions withOrder(NodeOrder other) {
    return new ViewOptions(filter, grouping, other, scale, compact);
  }

  public ViewOptions withScale(Scale other) {
    return new ViewOptions(filter, grouping, order, other, compact);
  }

  public ViewOptions withCompact(boolean other) {
    return new ViewOptions(filter, grouping, order, scale, other);
  }
}
