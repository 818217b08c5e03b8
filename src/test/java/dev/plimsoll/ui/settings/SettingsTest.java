package dev.plimsoll.ui.settings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plimsoll.view.NodeOrder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
  @TempDir Path folder;

  @Test
  void whatIsSavedIsReadBackWithKeysOfOtherVersions() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("s.properties"),
            "\uFEFFformat=1\r\nfuture=kept\r\nwindow.width=wide\r\n");
    Settings settings = Settings.load(file);
    settings.put("recent", List.of("/a b/é=1.json", "C:\\x"));
    settings.put("sort", NodeOrder.USAGE);
    settings.save();

    Settings again = Settings.load(file);
    assertThat(again.problem()).isNull();
    assertThat(again.lines("recent")).containsExactly("/a b/é=1.json", "C:\\x");
    assertThat(again.choice("sort", NodeOrder.WORST)).isEqualTo(NodeOrder.USAGE);
    assertThat(again.text("future", "")).isEqualTo("kept");
    assertThat(again.number("window.width", 1440)).isEqualTo(1440);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\u0000\u0000\u0000", "format=1\nx=\\u12"})
  void aDamagedFileIsSetAside(String content) throws IOException {
    Path file = Files.writeString(folder.resolve("s.properties"), content);
    assertThat(Settings.load(file).problem()).contains("damaged-");
    assertThat(file).doesNotExist();
    assertThat(folder.toFile().listFiles())
        .singleElement()
        .satisfies(aside -> assertThat(Files.readString(aside.toPath())).isEqualTo(content));
  }

  @Test
  void itLivesInThePlatformsConfigFolder() {
    String tail = "plimsoll/settings.properties";
    assertThat(Settings.location("Linux", folder, Map.of()))
        .isEqualTo(folder.resolve(".config/" + tail));
    assertThat(
            Settings.location(
                "Linux", folder, Map.of("XDG_CONFIG_HOME", folder.resolve("x").toString())))
        .isEqualTo(folder.resolve("x/" + tail));
    assertThat(Settings.location("Mac OS X", folder, Map.of()))
        .isEqualTo(folder.resolve("Library/Application Support/" + tail));
    assertThat(Settings.location("Windows 11", folder, Map.of()))
        .isEqualTo(folder.resolve("AppData/Roaming/" + tail));
  }
}
