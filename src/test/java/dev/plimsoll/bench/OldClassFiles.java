package dev.plimsoll.bench;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFileVersion;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * An AOT cache leaves out classes that have no stack maps, which those for Java 5 lack. This adds
 * the maps to a jar's classes and marks them as Java 8's. Their code stays as it is.
 */
final class OldClassFiles {
  private static final ClassTransform TO_JAVA_8 =
      ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL)
          .andThen(
              (builder, element) ->
                  builder.with(
                      element instanceof ClassFileVersion
                          ? ClassFileVersion.of(ClassFile.JAVA_8_VERSION, 0)
                          : element));

  private OldClassFiles() {}

  static void upgrade(Path jar) throws IOException {
    try (FileSystem zip = FileSystems.newFileSystem(jar);
        URLClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()});
        Stream<Path> entries = Files.walk(zip.getPath("/"))) {
      ClassFile format =
          ClassFile.of(
              ClassFile.ClassHierarchyResolverOption.of(
                  ClassHierarchyResolver.ofResourceParsing(loader)));
      for (Path entry : entries.filter(path -> path.toString().endsWith(".class")).toList()) {
        ClassModel model = format.parse(entry);
        if (model.majorVersion() < ClassFile.JAVA_6_VERSION) {
          Files.write(entry, format.transformClass(model, TO_JAVA_8));
        }
      }
    }
  }
}
