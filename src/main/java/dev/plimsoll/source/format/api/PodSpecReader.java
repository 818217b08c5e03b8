package dev.plimsoll.source.format.api;

import static dev.plimsoll.source.format.Fields.any;
import static dev.plimsoll.source.format.Fields.integer;
import static dev.plimsoll.source.format.Fields.list;
import static dev.plimsoll.source.format.Fields.quantity;
import static dev.plimsoll.source.format.Fields.resources;
import static dev.plimsoll.source.format.Fields.text;
import static dev.plimsoll.source.format.Fields.textOrNull;
import static dev.plimsoll.source.format.Fields.texts;
import static java.util.Objects.requireNonNullElse;

import dev.plimsoll.model.spec.LabelRequirement;
import dev.plimsoll.model.spec.Placement;
import dev.plimsoll.model.spec.PodSpec;
import dev.plimsoll.model.spec.Requirements;
import dev.plimsoll.source.format.Fields;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** A pod's {@code spec}, or a workload's pod template's. */
public final class PodSpecReader {
  /** The fields that {@link #read} needs, for use inside a {@link Shape}. */
  public static final String SHAPE =
      """
      containers{name resources ports{hostPort}}
      initContainers{name resources restartPolicy ports{hostPort}}
      resources overhead priority priorityClassName schedulerName nodeSelector
      tolerations{key operator value effect}
      affinity{nodeAffinity{requiredDuringSchedulingIgnoredDuringExecution}
        podAffinity{requiredDuringSchedulingIgnoredDuringExecution{topologyKey}}
        podAntiAffinity{requiredDuringSchedulingIgnoredDuringExecution{topologyKey}}}
      topologySpreadConstraints{whenUnsatisfiable} resourceClaims{name} schedulingGates{name}
      volumes{name emptyDir persistentVolumeClaim{claimName} ephemeral{readOnly}}
      """;

  private static final String REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";

  private PodSpecReader() {}

  /** Reads the spec as written: the API server's defaulting of requests is not applied. */
  public static PodSpec read(JsonNode spec) {
    return new PodSpec(
        list(spec.path("containers"), PodSpecReader::container),
        list(spec.path("initContainers"), PodSpecReader::container),
        requirements(spec.path("resources")),
        resources(spec.path("overhead")),
        integer(spec, "priority", 0),
        text(spec, "priorityClassName"),
        requireNonNullElse(textOrNull(spec, "schedulerName"), PodSpec.DEFAULT_SCHEDULER),
        placement(spec),
        memoryVolumes(spec));
  }

  private static List<PodSpec.MemoryVolume> memoryVolumes(JsonNode spec) {
    List<PodSpec.MemoryVolume> volumes = new ArrayList<>();
    for (JsonNode volume : spec.path("volumes")) {
      JsonNode emptyDir = volume.path("emptyDir");
      if (text(emptyDir, "medium").equals("Memory")) {
        volumes.add(
            new PodSpec.MemoryVolume(text(volume, "name"), quantity(emptyDir, "sizeLimit")));
      }
    }
    return volumes;
  }

  static Requirements requirements(JsonNode resources) {
    return resources.isEmpty()
        ? Requirements.NONE
        : new Requirements(
            resources(resources.path("requests")), resources(resources.path("limits")));
  }

  private static PodSpec.Container container(JsonNode container) {
    return new PodSpec.Container(
        text(container, "name"),
        requirements(container.path("resources")),
        text(container, "restartPolicy").equals("Always"));
  }

  private static Placement placement(JsonNode spec) {
    JsonNode required = spec.path("affinity").path("nodeAffinity").path(REQUIRED);
    Set<Placement.Constraint> others = EnumSet.allOf(Placement.Constraint.class);
    others.removeIf(constraint -> !has(spec, constraint));
    return new Placement(
        texts(spec.path("nodeSelector")),
        required.isMissingNode()
            ? null
            : list(required.path("nodeSelectorTerms"), PodSpecReader::term),
        list(
            spec.path("tolerations"),
            it ->
                new Placement.Toleration(
                    text(it, "key"), text(it, "operator"), text(it, "value"), text(it, "effect"))),
        others);
  }

  private static Placement.Term term(JsonNode term) {
    return new Placement.Term(
        list(term.path("matchExpressions"), PodSpecReader::requirement),
        list(term.path("matchFields"), PodSpecReader::requirement));
  }

  private static LabelRequirement requirement(JsonNode clause) {
    return new LabelRequirement(
        text(clause, "key"), text(clause, "operator"), list(clause.path("values"), Fields::text));
  }

  private static boolean hasHostPort(JsonNode container) {
    return any(container.path("ports"), port -> integer(port, "hostPort", 0) > 0);
  }

  private static boolean has(JsonNode spec, Placement.Constraint constraint) {
    JsonNode affinity = spec.path("affinity");
    return switch (constraint) {
      case POD_AFFINITY ->
          !affinity.path("podAffinity").path(REQUIRED).isEmpty()
              || !affinity.path("podAntiAffinity").path(REQUIRED).isEmpty();
      case TOPOLOGY_SPREAD ->
          any(
              spec.path("topologySpreadConstraints"),
              spread -> !text(spread, "whenUnsatisfiable").equals("ScheduleAnyway"));
      case VOLUMES ->
          any(
              spec.path("volumes"),
              volume -> volume.has("persistentVolumeClaim") || volume.has("ephemeral"));
      case HOST_PORTS ->
          any(spec.path("containers"), PodSpecReader::hasHostPort)
              || any(spec.path("initContainers"), PodSpecReader::hasHostPort);
      case RESOURCE_CLAIMS -> !spec.path("resourceClaims").isEmpty();
      case SCHEDULING_GATES -> !spec.path("schedulingGates").isEmpty();
    };
  }
}
