package dev.plimsoll.view;

import static java.util.Objects.requireNonNull;

import dev.plimsoll.flags.Finding;
import dev.plimsoll.flags.NotChecked;
import dev.plimsoll.flags.Severity;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A flag that one of two moments has, or that both have at different levels. */
public record FlagChange(Kind kind, @Nullable Finding before, @Nullable Finding after) {
  private static final Comparator<FlagChange> WORST_FIRST =
      Comparator.comparing(FlagChange::worst).thenComparing(FlagChange::kind);

  /** The flags of one node or of the cluster at one moment, and the rules that could not run. */
  record Side(List<Finding> flags, List<NotChecked> notChecked, List<Finding> muted) {
    static final Side ABSENT = new Side(List.of(), List.of(), List.of());

    boolean blindTo(Finding flag) {
      return notChecked.stream().anyMatch(skipped -> skipped.rule().equals(flag.rule()))
          || muted.stream().anyMatch(other -> same(flag, other));
    }
  }

  static List<FlagChange> between(Side before, Side after) {
    List<Finding> gone = new ArrayList<>(before.flags());
    List<Finding> come = new ArrayList<>();
    for (Finding flag : after.flags()) {
      Optional<Finding> twin =
          gone.stream()
              .filter(old -> same(old, flag) && old.severity() == flag.severity())
              .findFirst();
      twin.ifPresentOrElse(gone::remove, () -> come.add(flag));
    }
    List<FlagChange> changes = new ArrayList<>();
    for (Finding flag : come) {
      Finding old = gone.stream().filter(other -> same(other, flag)).findFirst().orElse(null);
      gone.remove(old);
      changes.add(
          new FlagChange(
              old != null ? Kind.CHANGED : before.blindTo(flag) ? Kind.FOUND : Kind.RAISED,
              old,
              flag));
    }
    gone.forEach(
        flag ->
            changes.add(
                new FlagChange(after.blindTo(flag) ? Kind.UNCHECKED : Kind.CLEARED, flag, null)));
    return changes.stream().sorted(WORST_FIRST).toList();
  }

  /** The later flag, or else the earlier. */
  public Finding flag() {
    return after != null ? after : requireNonNull(before);
  }

  public Severity worst() {
    return before != null && before.severity().compareTo(flag().severity()) < 0
        ? before.severity()
        : flag().severity();
  }

  /** The same as a line of a table. */
  public Difference difference() {
    String absent = kind == Kind.FOUND || kind == Kind.UNCHECKED ? "not checked" : Difference.NONE;
    return new Difference(
        Difference.Topic.FLAGS,
        flag().rule() + (flag().pod() == null ? "" : " " + flag().pod()),
        before == null ? absent : before.severity().label(),
        after == null ? absent : after.severity().label(),
        null,
        null,
        flag().headline());
  }

  private static boolean same(Finding one, Finding other) {
    boolean otherCap =
        one.mark() instanceof Finding.Mark.Cap first
            && other.mark() instanceof Finding.Mark.Cap second
            && first.system() != second.system();
    return one.rule().equals(other.rule())
        && Objects.equals(one.node(), other.node())
        && Objects.equals(one.pod(), other.pod())
        && !otherCap;
  }

  /** What became of a flag. */
  public enum Kind {
    RAISED,
    /** Raised now; before, its rule could not run. */
    FOUND,
    /** Its level changed. */
    CHANGED,
    /** Raised before; now its rule cannot run, which is not the same as cleared. */
    UNCHECKED,
    CLEARED;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
