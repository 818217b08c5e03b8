import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Runs google-java-format, which takes no folders, over every source file: JAR check|fix. */
final class Format {
  public static void main(String[] args) throws IOException, InterruptedException {
    Path jar = Path.of(args[0]);
    boolean fix = args[1].equals("fix");
    Path list = jar.resolveSibling("sources.txt");
    try (Stream<Path> files =
        Stream.concat(Files.walk(Path.of("src")), Files.walk(Path.of("installer")))) {
      Files.write(list, files.map(Path::toString).filter(name -> name.endsWith(".java")).toList());
    }
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    List<String> command = new ArrayList<>(List.of(java, "-XX:TieredStopAtLevel=1", "-jar"));
    command.add(jar.toString());
    command.addAll(fix ? List.of("--replace") : List.of("--dry-run", "--set-exit-if-changed"));
    command.add("@" + list);
    ProcessBuilder formatter = new ProcessBuilder(command).inheritIO();
    int status = formatter.start().waitFor();
    if (status == 0 && fix) {
      // A long string that one pass wraps may get its final indent only from the next.
      status = formatter.start().waitFor();
    }
    if (status != 0 && !fix) {
      System.err.println("To format the files above: mvn verify -DskipTests -Dformat=fix");
    }
    System.exit(status);
  }
}
