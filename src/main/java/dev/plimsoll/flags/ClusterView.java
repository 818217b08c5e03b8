package dev.plimsoll.flags;

import dev.plimsoll.model.Node;
import dev.plimsoll.model.Snapshot;
import java.util.List;
import java.util.function.Function;

/**
 * The whole cluster as a rule sees it.
 *
 * @param rooms empty while no pod is pending
 * @param pools gives a node's pool, or empty text
 */
record ClusterView(
    Snapshot snapshot,
    Scene scene,
    Moment moment,
    List<NodeView> nodes,
    List<PendingPods> pending,
    Rooms rooms,
    Sightings sightings,
    Function<Node, String> pools) {}
