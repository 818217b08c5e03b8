package dev.plimsoll.flags;

import dev.plimsoll.accounting.Ledger;
import java.util.List;

/**
 * One node's ledger and what the rules made of it.
 *
 * @param flags worst first
 * @param checked how many rules ran
 */
public record NodeResult(
    Ledger ledger, List<Finding> flags, List<NotChecked> notChecked, int checked) {
  public String name() {
    return ledger.name();
  }

  public long count(Severity severity) {
    return flags.stream().filter(flag -> flag.severity() == severity).count();
  }
}
