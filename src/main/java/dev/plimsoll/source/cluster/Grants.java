package dev.plimsoll.source.cluster;

import static dev.plimsoll.source.format.Fields.list;

import dev.plimsoll.source.format.Fields;
import dev.plimsoll.source.format.Shape;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import tools.jackson.databind.JsonNode;

/** The nodes that a limited user's roles name one by one. */
final class Grants {
  private static final Shape RULES = Shape.of("status{resourceRules{resources resourceNames}}");

  private Grants() {}

  /** Those given on the command line, and those that the server says are granted, if it says. */
  static Set<String> namedNodes(ApiClient client, String resource) throws InterruptedException {
    Set<String> names = new TreeSet<>(client.reach().nodes());
    try {
      for (JsonNode rule :
          client
              .json(Query.ownRules(client.pace().deadline()), RULES::read)
              .value()
              .path("status")
              .path("resourceRules")) {
        if (list(rule.path("resources"), Fields::text).contains(resource)) {
          names.addAll(list(rule.path("resourceNames"), Fields::text));
        }
      }
    } catch (ApiFailure notTold) {
      // Many authorizers cannot list rules.
    }
    return names;
  }

  /**
   * The namespaces to try when a cluster-wide list is forbidden: those given, else the context's.
   */
  static List<String> namespaces(ApiClient client) {
    Kubeconfig.Target target = client.login().target();
    if (!client.reach().namespaces().isEmpty()) {
      return client.reach().namespaces().stream().distinct().toList();
    }
    return List.of(target == null || target.namespace().isEmpty() ? "default" : target.namespace());
  }
}
