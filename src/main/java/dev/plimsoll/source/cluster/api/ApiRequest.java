package dev.plimsoll.source.cluster.api;

import dev.plimsoll.model.Node;
import dev.plimsoll.text.Bytes;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One request. It is a GET, unless it is a review of the user's own access.
 *
 * @param path encoded, with any query string
 * @param maxBytes the limit of the reply, once decompressed
 */
public record ApiRequest(String path, Duration deadline, long maxBytes, Purpose purpose) {
  private static final long MAX_LIST_BYTES = 2 * Bytes.GI;

  public static ApiRequest api(String path, Duration deadline) {
    return new ApiRequest(path, deadline, MAX_LIST_BYTES, Plain.READ);
  }

  public static ApiRequest protobufList(String path, Duration deadline) {
    return new ApiRequest(path, deadline, MAX_LIST_BYTES, Plain.PROTOBUF_LIST);
  }

  /** Asks what the user may do. The server stores nothing. */
  static ApiRequest ownRules(Duration deadline) {
    return new ApiRequest(
        "/apis/authorization.k8s.io/v1/selfsubjectrulesreviews",
        deadline,
        16 * Bytes.MI,
        new SelfReview(
            "{\"apiVersion\":\"authorization.k8s.io/v1\",\"kind\":\"SelfSubjectRulesReview\",\"spec\":{\"namespace\":\"default\"}}"));
  }

  /** A name or token as one path segment or query value. */
  public static String escape(String text) {
    // A name of dots alone would climb the path.
    return URLEncoder.encode(
            text.equals(".") || text.equals("..") ? text + " " : text, StandardCharsets.UTF_8)
        .replace("+", "%20");
  }

  /** The node whose kubelet answers; null if none does. */
  @Nullable Node kubelet() {
    return purpose instanceof ToKubelet(Node node) ? node : null;
  }

  /** What a request is for. */
  sealed interface Purpose {}

  public enum Plain implements Purpose {
    READ,
    /** A list that may come as protobuf or JSON, as the server chooses. */
    PROTOBUF_LIST,
    WATCH
  }

  public record ToKubelet(Node node) implements Purpose {}

  /** A service's replies are passed on as they are, errors included. */
  record ToService(Map<String, String> headers) implements Purpose {}

  record SelfReview(String json) implements Purpose {}
}
