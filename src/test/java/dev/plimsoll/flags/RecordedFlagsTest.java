package dev.plimsoll.flags;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plimsoll.testing.Recordings;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the lab's recordings must give: the incidents that were staged, and no other red. */
class RecordedFlagsTest {
  private static List<String> flags(Analysis analysis, Severity severity) {
    return analysis.flags().stream()
        .filter(flag -> flag.severity() == severity)
        .map(flag -> flag.rule() + " " + flag.node() + " " + flag.pod())
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"healthy", "eviction/before"})
  void aHealthyClusterHasNoRedAndNoAmber(String recording) {
    Analysis analysis = Recordings.analysis(recording);
    assertThat(flags(analysis, Severity.RED)).isEmpty();
    assertThat(flags(analysis, Severity.AMBER)).isEmpty();
  }

  @Test
  void theThreeStagedIncidentsAreRed() {
    Analysis analysis = Recordings.analysis("incidents");
    assertThat(flags(analysis, Severity.RED))
        .containsExactlyInAnyOrder(
            "scheduler-disagrees bare default/job-4",
            "reservation-enforced capped null",
            "swap-not-allowed swappy default/swap-best-effort");
  }

  @Test
  void anImpossibleWorkingSetIsOneFlag() {
    assertThat(flags(Recordings.analysis("impossible"), Severity.RED))
        .containsExactly("working-set-exceeds-capacity drifted null");
  }

  @Test
  void aNodeThatEvictedIsRed() {
    assertThat(flags(Recordings.analysis("eviction/after"), Severity.RED))
        .containsExactly("near-eviction steady null");
  }
}
