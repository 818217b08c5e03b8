package dev.plimsoll.source.files;

import dev.plimsoll.model.Change;
import dev.plimsoll.model.InputException;
import dev.plimsoll.model.Node;
import dev.plimsoll.model.Origin;
import dev.plimsoll.model.Part;
import dev.plimsoll.model.Status;
import dev.plimsoll.model.Subject;
import dev.plimsoll.model.Summary;
import dev.plimsoll.source.Progress;
import dev.plimsoll.source.SavedSource;
import dev.plimsoll.source.format.ApiReader;
import dev.plimsoll.source.format.CadvisorReader;
import dev.plimsoll.source.format.ConfigReader;
import dev.plimsoll.source.format.FormatException;
import dev.plimsoll.source.format.Json;
import dev.plimsoll.source.format.SummaryReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** A capture folder: node, pod and event lists, and a folder of kubelet replies for each node. */
public final class FileSource implements SavedSource {
  private final List<Path> folders;

  private FileSource(List<Path> folders) {
    this.folders = folders;
  }

  public static FileSource of(List<Path> paths) {
    return new FileSource(List.copyOf(paths));
  }

  @Override
  public Subject subject() {
    return new Subject(
        Subject.Kind.FILES,
        folders.stream()
            .map(folder -> String.valueOf(folder.getFileName()))
            .collect(Collectors.joining(", ")));
  }

  @Override
  public void emit(Consumer<Change> sink, Progress progress) {
    TreeSet<Instant> times = new TreeSet<>();
    for (Path folder : folders) {
      List<String> nodes = new ArrayList<>();
      list(
          folder.resolve("nodes.json"),
          Change.ListKind.NODES,
          Origin.NODE,
          change -> {
            if (change instanceof Change.NodeSeen(Node node)) {
              nodes.add(node.name());
            }
            sink.accept(change);
          });
      list(folder.resolve("pods.json"), Change.ListKind.PODS, Origin.PODS, sink);
      list(folder.resolve("events.json"), Change.ListKind.EVENTS, Origin.EVENTS, sink);
      for (String node : nodes) {
        read(
            folder.resolve(node).resolve("configz.json"),
            in ->
                sink.accept(
                    new Change.ConfigRead(
                        node, Part.of(Json.read(in, ConfigReader::read), Origin.CONFIGZ, null))));
        read(
            folder.resolve(node).resolve("cadvisor.prom"),
            in ->
                sink.accept(
                    new Change.CadvisorRead(
                        node,
                        Part.of(
                            CadvisorReader.read(new InputStreamReader(in, StandardCharsets.UTF_8)),
                            Origin.CADVISOR,
                            null))));
        read(
            folder.resolve(node).resolve("summary.json"),
            in -> {
              Summary summary = Json.read(in, SummaryReader::read);
              Optional.ofNullable(summary.node().time()).ifPresent(times::add);
              sink.accept(new Change.SummaryRead(node, Part.of(summary, Origin.SUMMARY, null)));
            });
      }
    }
    if (!times.isEmpty()) {
      sink.accept(new Change.Tick(times.last()));
    }
  }

  private static void list(Path file, Change.ListKind kind, Origin origin, Consumer<Change> sink) {
    read(
        file,
        in -> {
          Json.read(in, parser -> new ApiReader().list(parser, sink));
          sink.accept(new Change.ListState(kind, Status.complete(origin, null)));
        });
  }

  private static void read(Path file, Consumer<InputStream> reader) {
    if (Files.exists(file)) {
      try (InputStream in = Files.newInputStream(file)) {
        reader.accept(in);
      } catch (IOException | FormatException failure) {
        throw new InputException("Cannot read " + file + ": " + failure.getMessage(), failure);
      }
    }
  }
}
