package dev.plimsoll.source.format.api;

import static dev.plimsoll.source.format.Fields.integer;
import static dev.plimsoll.source.format.Fields.list;
import static dev.plimsoll.source.format.Fields.resources;
import static dev.plimsoll.source.format.Fields.text;
import static dev.plimsoll.source.format.Fields.textOrNull;
import static dev.plimsoll.source.format.Fields.time;
import static java.util.Objects.requireNonNullElse;

import dev.plimsoll.model.Event;
import dev.plimsoll.model.Pod;
import dev.plimsoll.model.PodName;
import dev.plimsoll.model.PodStatus;
import dev.plimsoll.model.spec.PodSpec;
import dev.plimsoll.model.spec.Quantity;
import dev.plimsoll.model.spec.Resources;
import dev.plimsoll.source.format.Fields;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Pod objects. Equal parts of the pods that one reader reads share an instance. */
final class PodReader {
  private static final String CONTAINER_STATUS =
      """
      {name containerID restartCount resources allocatedResources
        state{running waiting{reason} terminated{reason exitCode startedAt finishedAt containerID}}
        lastState{terminated{reason exitCode startedAt finishedAt containerID}}}
      """;

  static final String SHAPE =
      """
      metadata{name namespace uid creationTimestamp deletionTimestamp labels
        ownerReferences{kind name controller}
        generation annotations{kubernetes.io/config.mirror kubernetes.io/config.source
          kubernetes.io/limit-ranger vpaUpdates}}
      status{phase qosClass reason message nominatedNodeName resize resources allocatedResources
        nodeAllocatableResourceClaimStatuses{containers resources mapping overhead}
        conditions{type status reason message lastTransitionTime}
        containerStatuses%s initContainerStatuses%s}
      spec{nodeName %s}
      """
          .formatted(CONTAINER_STATUS, CONTAINER_STATUS, PodSpecReader.SHAPE);

  private final Interner<String> names = new Interner<>();
  private final Interner<PodSpec> specs = new Interner<>();
  private final Interner<Pod.Owner> owners = new Interner<>();
  private final Interner<PodStatus.Granted> grants = new Interner<>();
  private final Interner<Pod.Provenance> provenances = new Interner<>();

  Pod read(JsonNode object) {
    JsonNode metadata = object.path("metadata");
    String node = textOrNull(object.path("spec"), "nodeName");
    String namespace = requireNonNullElse(textOrNull(metadata, "namespace"), "default");
    PodSpec spec = specs.intern(PodSpecReader.read(object.path("spec")));
    return new Pod(
        new PodName(names.intern(namespace), text(metadata, "name")),
        text(metadata, "uid"),
        node == null ? null : names.intern(node),
        staticUid(metadata),
        time(metadata, "creationTimestamp"),
        metadata.has("deletionTimestamp"),
        owner(metadata),
        spec,
        status(object.path("status")),
        provenances.intern(ProvenanceReader.read(metadata, spec)));
  }

  private static @Nullable String staticUid(JsonNode metadata) {
    JsonNode annotations = metadata.path("annotations");
    String mirrored = textOrNull(annotations, "kubernetes.io/config.mirror");
    String source = text(annotations, "kubernetes.io/config.source");
    return mirrored != null || source.isEmpty() || source.equals("api")
        ? mirrored
        : text(metadata, "uid");
  }

  private Pod.@Nullable Owner owner(JsonNode metadata) {
    Pod.Owner owner = ProvenanceReader.topOwner(metadata);
    return owner == null ? null : owners.intern(owner);
  }

  private PodStatus status(JsonNode status) {
    Event.Refusal refusal = null;
    Instant refusedSince = null;
    Instant lastTransition = null;
    Event.Detail ending = EventMessages.parse(text(status, "reason"), text(status, "message"));
    boolean infeasible = text(status, "resize").equals("Infeasible");
    for (JsonNode condition : status.path("conditions")) {
      String type = text(condition, "type");
      String reason = text(condition, "reason");
      Instant changed = time(condition, "lastTransitionTime");
      if (changed != null && (lastTransition == null || changed.isAfter(lastTransition))) {
        lastTransition = changed;
      }
      if (type.equals("PodScheduled") && reason.equals("Unschedulable")) {
        refusal = EventMessages.refusal(text(condition, "message"));
        refusedSince = changed;
      }
      if (ending == null
          && type.equals("DisruptionTarget")
          && reason.startsWith("PreemptionBy")
          && text(condition, "status").equals("True")) {
        ending = new Event.Preemption(null, "");
      }
      infeasible |= type.equals("PodResizePending") && reason.equals("Infeasible");
    }
    List<PodStatus.ContainerStatus> containers =
        new ArrayList<>(list(status.path("initContainerStatuses"), this::container));
    containers.addAll(list(status.path("containerStatuses"), this::container));
    return new PodStatus(
        phase(text(status, "phase")),
        qos(text(status, "qosClass")),
        textOrNull(status, "nominatedNodeName"),
        refusal,
        refusedSince,
        ending,
        infeasible,
        granted(status),
        containers,
        lastTransition,
        claimed(status.path("nodeAllocatableResourceClaimStatuses")));
  }

  /** 1.36 gives each claim's {@code resources}; 1.37 a {@code mapping} and an {@code overhead}. */
  private static Resources claimed(JsonNode claims) {
    Map<String, Quantity> sums = new HashMap<>();
    BiConsumer<JsonNode, String> add =
        (entry, field) ->
            sums.merge(
                text(entry, "name"),
                requireNonNullElse(Fields.quantity(entry, field), Quantity.ZERO),
                Quantity::plus);
    for (JsonNode claim : claims) {
      resources(claim.path("resources"))
          .amounts()
          .forEach((resource, amount) -> sums.merge(resource, amount, Quantity::plus));
      claim.path("mapping").forEach(entry -> add.accept(entry, "quantity"));
      for (JsonNode entry : claim.path("overhead")) {
        add.accept(entry, "perPod");
        claim.path("containers").forEach(_ -> add.accept(entry, "perContainer"));
      }
    }
    return sums.isEmpty() ? Resources.NONE : new Resources(sums);
  }

  private static PodStatus.Phase phase(String phase) {
    return switch (phase) {
      case "Running" -> PodStatus.Phase.RUNNING;
      case "Succeeded" -> PodStatus.Phase.SUCCEEDED;
      case "Failed" -> PodStatus.Phase.FAILED;
      case "Pending", "" -> PodStatus.Phase.PENDING;
      default -> PodStatus.Phase.UNKNOWN;
    };
  }

  private static PodStatus.@Nullable Qos qos(String label) {
    for (PodStatus.Qos qos : PodStatus.Qos.values()) {
      if (qos.label().equals(label)) {
        return qos;
      }
    }
    return null;
  }

  private PodStatus.Granted granted(JsonNode status) {
    return grants.intern(
        new PodStatus.Granted(
            status.has("resources") ? PodSpecReader.requirements(status.path("resources")) : null,
            resources(status.path("allocatedResources"))));
  }

  private PodStatus.ContainerStatus container(JsonNode status) {
    JsonNode state = status.path("state");
    PodStatus.Exit current = exit(state.path("terminated"));
    PodStatus.Exit past = exit(status.path("lastState").path("terminated"));
    return new PodStatus.ContainerStatus(
        names.intern(text(status, "name")),
        shortId(status),
        integer(status, "restartCount", 0),
        time(state.path("running"), "startedAt"),
        granted(status),
        current != null ? current : past,
        names.intern(text(state.path("waiting"), "reason")),
        current != null && !current.equals(past) ? past : null);
  }

  private PodStatus.@Nullable Exit exit(JsonNode exit) {
    if (exit.isMissingNode()) {
      return null;
    }
    Instant started = time(exit, "startedAt");
    return new PodStatus.Exit(
        names.intern(text(exit, "reason")),
        integer(exit, "exitCode", 0),
        time(exit, "finishedAt"),
        // A container that never started is given the start of 1970.
        Instant.EPOCH.equals(started) ? null : started,
        shortId(exit));
  }

  private static String shortId(JsonNode holder) {
    String id = text(holder, "containerID");
    int start = id.lastIndexOf('/') + 1;
    return id.substring(start, Math.min(id.length(), start + 12));
  }
}
