package dev.plimsoll.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.classfile.ClassFile;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class OldClassFilesTest {
  @Test
  void everyClassOfPicocliThenPassesTheVerifierThatNeedsStackMaps(@TempDir Path folder)
      throws Exception {
    Path jar =
        Files.copy(
            Path.of(CommandLine.class.getProtectionDomain().getCodeSource().getLocation().toURI()),
            folder.resolve("picocli.jar"));

    OldClassFiles.upgrade(jar);

    try (FileSystem zip = FileSystems.newFileSystem(jar);
        Stream<Path> entries = Files.walk(zip.getPath("/picocli"))) {
      List<Path> classes = entries.filter(path -> path.toString().endsWith(".class")).toList();
      assertThat(classes).hasSizeGreaterThan(100);
      for (Path entry : classes) {
        assertThat(ClassFile.of().parse(entry).majorVersion()).isEqualTo(ClassFile.JAVA_8_VERSION);
        assertThat(ClassFile.of().verify(entry)).as("%s", entry).isEmpty();
      }
    }
  }
}
