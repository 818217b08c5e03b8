package dev.plimsoll.ui.files;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plimsoll.model.NodeState;
import dev.plimsoll.model.Notice;
import dev.plimsoll.testing.Recordings;
import dev.plimsoll.ui.TestWindow;
import dev.plimsoll.ui.Workbench;
import dev.plimsoll.ui.settings.Settings;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class FilesModelTest {
  private static final String MEMINFO = "MemTotal: 8388608 kB\n";

  private final java.util.concurrent.BlockingQueue<Runnable> ui =
      new java.util.concurrent.LinkedBlockingQueue<>();
  private final Workbench workbench =
      new Workbench(new TestWindow.NoSources(), Settings.inMemory(), ui::add, Runnable::run);
  private final FilesModel model = new FilesModel(workbench);

  @AfterEach
  void close() {
    workbench.close();
  }

  private FilesModel.Status loaded() throws InterruptedException {
    while (model.status().get() == null) {
      requireNonNull(ui.poll(1, TimeUnit.MINUTES)).run();
    }
    return model.status().get();
  }

  private List<NodeState> nodes() {
    return requireNonNull(workbench.state().get().analysis()).snapshot().nodes();
  }

  @Test
  void textPastedBesideFilesIsAskedAboutAndJoined() throws InterruptedException {
    model.open(List.of(Recordings.capture("healthy")));
    assertThat(loaded().summary()).isEqualTo("11 files read");
    model.paste(MEMINFO, true);
    assertThat(loaded().groups()).isEqualTo(Map.of("pasted text", "/proc/meminfo"));
    assertThat(loaded().nodes()).containsExactly("steady", "swappy");
    assertThat(loaded().notices().getFirst().level()).isEqualTo(Notice.Level.WARNING);
    model.answer(Map.of("pasted text", " swappy "));
    assertThat(loaded().summary()).isEqualTo("12 files read");
    assertThat(nodes())
        .extracting(node -> node.host().meminfo() != null)
        .containsExactly(false, true);
  }

  @Test
  void aLoneConfigAsksForACapacity() throws InterruptedException {
    model.paste("kubeReserved: {memory: 1Gi}", false);
    assertThat(loaded().needsCapacity()).isTrue();
    model.giveCapacity("32GB");
    assertThat(requireNonNull(workbench.message().get()).text()).contains("such as 32Gi");
    model.giveCapacity("32Gi");
    assertThat(loaded().needsCapacity()).isFalse();
  }

  @Test
  void podsOfOneNamespaceCanBeVouchedFor() throws InterruptedException {
    model.open(List.of(Recordings.capture("impossible").resolve("pods.json")));
    assertThat(loaded().podsInDoubt()).isTrue();
    model.vouchForPods();
    assertThat(loaded().podsInDoubt()).isFalse();
  }

  @Test
  void anEmptyClipboardKeepsWhatIsOpen() {
    model.paste(" ", false);
    assertThat(workbench.opened().get()).isNull();
    assertThat(requireNonNull(workbench.message().get()).text())
        .contains("clipboard holds no text");
  }
}
