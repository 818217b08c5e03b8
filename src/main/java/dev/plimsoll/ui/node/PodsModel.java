package dev.plimsoll.ui.node;

import static java.util.Objects.requireNonNullElse;

import dev.plimsoll.accounting.Ledger;
import dev.plimsoll.accounting.PodAccount;
import dev.plimsoll.accounting.PodRequests;
import dev.plimsoll.accounting.explain.PodExplanation;
import dev.plimsoll.model.Bytes;
import dev.plimsoll.model.Pod;
import dev.plimsoll.model.Status;
import dev.plimsoll.model.Words;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The Pods tab without its controls: rows, filtering, and what is copied. */
record PodsModel(Ledger ledger, List<Row> rows) {
  static final List<Column> COLUMNS =
      List.of(
          Column.text("Pod", 230, row -> row.pod().name().toString()),
          Column.size("Request", 78, row -> row.account().request(), _ -> "unknown"),
          Column.size("Limit", 72, row -> PodExplanation.limit(row.account()), _ -> "none"),
          Column.size(
              "Working set", 100, row -> row.account().stats().workingSet(), _ -> "unknown"),
          Column.size("Swap used", 92, Row::swapUsed, _ -> "unknown"),
          Column.size("Swap allowed", 110, row -> row.account().swapAllowed(), Row::swapAllowed),
          Column.text("QoS", 90, row -> PodRequests.qos(row.pod()).label()),
          Column.count("Priority", 96, row -> (long) row.pod().spec().priority()),
          Column.count("Restarts", 76, row -> (long) PodExplanation.restarts(row.pod())),
          Column.text(
              "Owner",
              170,
              row -> row.pod().owner() == null ? "none" : row.pod().owner().toString()),
          Column.text("How the request is reached", 480, Row::arithmetic));

  static PodsModel of(Ledger ledger) {
    return new PodsModel(
        ledger,
        ledger.pods().stream()
            .map(
                account ->
                    new Row(
                        PodExplanation.of(ledger, account),
                        PodExplanation.arithmetic(account.pod(), ledger.node().version()),
                        PodExplanation.swapUsed(ledger, account),
                        PodExplanation.swapAllowed(ledger, account)))
            .toList());
  }

  /** The rows in which every word of the filter occurs in a text column. */
  List<Row> matching(String filter) {
    List<String> words = List.of(filter.toLowerCase(Locale.ROOT).strip().split("\\s+"));
    return rows.stream()
        .filter(
            row -> {
              String text =
                  COLUMNS.stream()
                      .filter(column -> !column.numeric())
                      .map(column -> column.text().apply(row))
                      .collect(Collectors.joining(" "))
                      .toLowerCase(Locale.ROOT);
              return words.stream().allMatch(text::contains);
            })
        .toList();
  }

  /** {@code 3 of 8 pods}, and why the list may be incomplete. */
  String caption(int shown) {
    Status status = ledger.state().pods().status();
    if (rows.isEmpty() && !status.isComplete()) {
      return "";
    }
    return (shown == rows.size() ? "" : shown + " of ")
        + Words.count(rows.size(), "pod")
        + (status.isComplete() ? "" : "; there may be others (" + status.describe() + ")");
  }

  /** What to say in place of rows. */
  String emptyText() {
    Status status = ledger.state().pods().status();
    if (!rows.isEmpty()) {
      return "No pod matches. Clear the filter to see them all.";
    }
    if (status.isComplete()) {
      return "The scheduler counts no pod on this node.";
    }
    return "The pods are unknown ("
        + status.describe()
        + ")."
        + (status.state() == Status.State.LOADING
            ? ""
            : " They come from: kubectl get pods -A -o json");
  }

  /** Tab-separated, with a header and sizes in bytes, for a spreadsheet or a postmortem. */
  static String copy(List<Row> rows) {
    Stream<Stream<String>> cells =
        rows.stream().map(row -> COLUMNS.stream().map(column -> column.copied(row)));
    return Stream.concat(Stream.of(COLUMNS.stream().map(Column::title)), cells)
        .map(line -> line.collect(Collectors.joining("\t", "", "\n")))
        .collect(Collectors.joining());
  }

  /** One pod. */
  record Row(
      PodExplanation explained, String arithmetic, @Nullable Long swapUsed, String swapAllowed) {
    PodAccount account() {
      return explained.account();
    }

    Pod pod() {
      return account().pod();
    }
  }

  /** A column. Those with a {@code number} sort by it, with absent ones lowest. */
  record Column(
      String title,
      double width,
      Function<Row, String> text,
      @Nullable Function<Row, @Nullable Long> number) {
    static Column text(String title, double width, Function<Row, String> text) {
      return new Column(title, width, text, null);
    }

    static Column count(String title, double width, ToLongFunction<Row> count) {
      return new Column(
          title, width, row -> String.valueOf(count.applyAsLong(row)), count::applyAsLong);
    }

    static Column size(
        String title,
        double width,
        Function<Row, @Nullable Long> size,
        Function<Row, String> absent) {
      return new Column(
          title,
          width,
          row ->
              Optional.ofNullable(size.apply(row))
                  .map(Bytes::brief)
                  .orElseGet(() -> absent.apply(row)),
          size);
    }

    boolean numeric() {
      return number != null;
    }

    Comparator<Row> order() {
      return numeric()
          ? Comparator.comparingLong(row -> requireNonNullElse(value(row), Long.MIN_VALUE))
          : Comparator.comparing(text);
    }

    /** The exact number, or the text with nothing in it that a spreadsheet would run. */
    String copied(Row row) {
      Long value = value(row);
      return value != null
          ? value.toString()
          : Words.printable(text.apply(row)).replaceFirst("^\\s*[=+@\"-]", "'$0");
    }

    private @Nullable Long value(Row row) {
      return number == null ? null : number.apply(row);
    }
  }
}
