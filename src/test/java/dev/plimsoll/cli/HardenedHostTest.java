package dev.plimsoll.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plimsoll.testing.Recordings;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The real launcher, in a process with no locale or no usable temp folder. */
@EnabledOnOs(OS.LINUX)
class HardenedHostTest {
  private static final String IN_A_GERMAN_FOLDER =
      "d=$(printf 'Gr\\303\\266\\303\\237e'); mkdir $d; cp \"$CAPTURE/nodes.json\" $d; (cd $d; %s);"
          + " code=$?; rm -r $d; exit $code";

  @TempDir Path folder;

  @BeforeEach
  void install() throws Exception {
    Path lib = Files.createDirectory(folder.resolve("lib"));
    for (String options : List.of("jvm.options", "commands.options")) {
      Files.copy(Path.of("installer", options), lib.resolve(options));
    }
    Files.copy(
        Path.of("installer/bin/plimsoll"),
        Files.createDirectory(folder.resolve("bin")).resolve("plimsoll"));
    Manifest manifest = new Manifest();
    Attributes main = manifest.getMainAttributes();
    main.put(Attributes.Name.MANIFEST_VERSION, "1.0");
    main.put(Attributes.Name.MAIN_CLASS, Main.class.getName());
    main.put(
        Attributes.Name.CLASS_PATH,
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
            .map(entry -> Path.of(entry).toUri().toString())
            .collect(Collectors.joining(" ")));
    new JarOutputStream(Files.newOutputStream(lib.resolve("plimsoll.jar")), manifest).close();
  }

  /** Both streams are in {@code out}. */
  private Run shell(String script) throws Exception {
    ProcessBuilder shell =
        new ProcessBuilder("sh", "-c", script).directory(folder.toFile()).redirectErrorStream(true);
    shell.environment().keySet().retainAll(Set.of("PATH"));
    shell.environment().put("PLIMSOLL_JAVA_HOME", System.getProperty("java.home"));
    shell.environment().put("CAPTURE", Recordings.capture("healthy").toAbsolutePath().toString());
    Process process = shell.start();
    String said = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Run(process.waitFor(), said, "");
  }

  @Test
  void aPathThatIsNotAsciiOpensWithNoLocale() throws Exception {
    Run run = shell(IN_A_GERMAN_FOLDER.formatted("sh ../bin/plimsoll report -f ../$d/nodes.json"));

    assertThat(run.out()).contains("steady");
    assertThat(run.exit()).isZero();
  }

  @Test
  void withoutTheLauncherTheLocaleIsNamed() throws Exception {
    Run run =
        shell(
            IN_A_GERMAN_FOLDER.formatted(
                "cd ..; \"$PLIMSOLL_JAVA_HOME/bin/java\" -jar lib/plimsoll.jar report -f $d"));

    assertThat(run.out()).contains("LC_ALL=C.UTF-8");
  }

  @Test
  void aTempFolderThatCannotBeUsedIsNamed() throws Exception {
    Run run =
        shell(
            "touch plain; PLIMSOLL_JAVA_OPTS=-Djava.io.tmpdir=plain/tmp sh bin/plimsoll record -f"
                + " \"$CAPTURE\" --out a.plimsoll");

    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.out()).contains("temp folder plain/tmp", "-Djava.io.tmpdir");
  }
}
