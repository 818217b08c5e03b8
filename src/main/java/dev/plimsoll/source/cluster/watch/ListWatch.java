package dev.plimsoll.source.cluster.watch;

import dev.plimsoll.model.change.Change;
import dev.plimsoll.net.Backoff;
import dev.plimsoll.net.HttpFailure;
import dev.plimsoll.net.HttpFailure.Kind;
import dev.plimsoll.source.cluster.api.ApiClient;
import dev.plimsoll.source.cluster.api.ApiRequest;
import dev.plimsoll.source.cluster.api.RequestLimits;
import dev.plimsoll.source.cluster.kubeconfig.Kubeconfig;
import dev.plimsoll.source.cluster.kubeconfig.Server;
import dev.plimsoll.source.format.Json;
import dev.plimsoll.source.format.api.ApiReader;
import java.io.PushbackInputStream;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;

/**
 * Keeps up with one list, in one scope, by paged list and watch. It holds the objects' names alone,
 * so that a new list can tell which went unseen. One thread uses it at a time.
 */
final class ListWatch {
  private static final int MAX_LIST_ATTEMPTS = 3;

  private final ApiClient client;
  private final ApiReader reader;
  private final Resource resource;
  private final String scope;
  private final String selector;
  private final Consumer<Change> sink;
  private final FirstPaintGate firstPaint;

  /** For each object that was emitted, the change that would delete it. */
  private Set<Change> known = new HashSet<>();

  private String version = "";
  private @Nullable Server server;
  private boolean listed;
  private volatile boolean polled;
  private volatile int count;

  ListWatch(
      ApiClient client,
      ApiReader reader,
      Resource resource,
      String scope,
      String selector,
      FirstPaintGate firstPaint,
      Consumer<Change> sink) {
    this.firstPaint = firstPaint;
    this.client = client;
    this.reader = reader;
    this.resource = resource;
    this.scope = scope;
    this.selector = selector;
    this.sink = sink;
  }

  String scope() {
    return scope;
  }

  /** How many objects the latest list has had so far. */
  int count() {
    return count;
  }

  /** Whether it is listed again and again, as it may not be watched. */
  boolean polled() {
    return polled;
  }

  /** Comes up to date: by a short watch from where it stopped if that works, else by a list. */
  void sync(Runnable beforeListing) throws InterruptedException {
    if (!version.isEmpty() && !polled && Objects.equals(server, currentServer())) {
      try {
        watch(Duration.ofSeconds(1));
        return;
      } catch (HttpFailure failure) {
        if (failure.is(Kind.SETUP, Kind.HALTED, Kind.THROTTLED, Kind.SERVER, Kind.CONNECTION)) {
          throw failure;
        }
      }
    }
    if (!polled) {
      beforeListing.run();
    }
    list();
  }

  /** Follows changes until that fails, and returns the failure. */
  HttpFailure follow() throws InterruptedException {
    RequestLimits limits = client.limits();
    Backoff backoff = limits.backoff();
    polled = version.isEmpty() || single();
    boolean quiet = false;
    while (true) {
      long started = System.nanoTime();
      HttpFailure failure = null;
      try {
        if (polled) {
          Thread.sleep(
              Backoff.jitter(resource.optional() ? RequestLimits.RECHECK : limits.watch()));
          list();
          continue;
        }
        String from = version;
        String newest = quiet && resource == Resource.EVENTS ? newestVersion() : "";
        Duration length = Backoff.jitter(limits.watch());
        long opened = System.nanoTime();
        watch(length);
        quiet = version.equals(from);
        // A watch that ran its course in silence has seen all that came before it was opened.
        if (quiet && !newest.isEmpty() && System.nanoTime() - opened > length.toNanos() / 2) {
          version = newest;
        }
      } catch (HttpFailure caught) {
        failure = caught;
      }
      boolean lasted = System.nanoTime() - started > limits.healthCheck().toNanos();
      if (failure != null && !polled && failure.is(Kind.FORBIDDEN, Kind.NOT_FOUND)) {
        polled = true;
      } else if (failure != null && (polled || !lasted || !failure.is(Kind.CONNECTION))) {
        // Only a connection that broke after a while, as load balancers make them, is no fault.
        return failure;
      } else if (lasted) {
        backoff.reset();
      } else {
        Thread.sleep(backoff.next(Duration.ZERO));
      }
    }
  }

  /** Deletes what it emitted, but for objects that the others now answer for. */
  void drop(List<ListWatch> others) {
    known.stream()
        .filter(gone -> others.stream().noneMatch(other -> other.known.contains(gone)))
        .forEach(sink);
    known = new HashSet<>();
    version = "";
    listed = false;
  }

  /**
   * Events get no bookmarks, so a quiet watch would soon be too old to renew. A list of one event
   * gives the version that a bookmark would; empty if it cannot be had.
   */
  private String newestVersion() throws InterruptedException {
    String path = resource.path(scope, selector).replaceFirst("\\?.*", "?limit=1");
    try {
      return client
          .json(
              ApiRequest.api(path, client.limits().deadline()),
              parser -> reader.list(parser, _ -> {}))
          .value()
          .resourceVersion();
    } catch (HttpFailure failure) {
      return "";
    }
  }

  /**
   * The server's cache has pods by node, and kubelets ask it too. Without it, the server reads and
   * decodes every pod of the cluster to find these few.
   */
  private boolean ofOneNode() {
    return selector.startsWith("spec.nodeName=");
  }

  private boolean single() {
    return resource == Resource.NODES && !scope.isEmpty();
  }

  private @Nullable Server currentServer() {
    Kubeconfig.Target target = client.login().target();
    return target == null ? null : target.server();
  }

  private void list() throws InterruptedException {
    version = "";
    for (int attempt = 1; ; attempt++) {
      Set<Change> seen = new HashSet<>();
      try {
        // Where page tokens keep expiring, only an unpaged list can finish.
        version = pages(seen, attempt < MAX_LIST_ATTEMPTS && !single());
        known.stream().filter(gone -> !seen.contains(gone)).forEach(sink);
        known = seen;
        server = currentServer();
        listed = true;
        return;
      } catch (HttpFailure failure) {
        known.addAll(seen);
        if (!failure.is(Kind.GONE) || attempt == MAX_LIST_ATTEMPTS) {
          if (!listed) {
            // Half a list would pass for a whole one that is merely stale.
            drop(List.of());
          }
          throw failure;
        }
      } catch (InterruptedException stopped) {
        known.addAll(seen);
        if (!listed) {
          drop(List.of());
        }
        throw stopped;
      }
    }
  }

  private String pages(Set<Change> seen, boolean paged) throws InterruptedException {
    Set<String> tokens = new HashSet<>();
    count = 0;
    for (String next = ""; ; ) {
      String path =
          resource.path(scope, selector)
              + (paged ? "limit=" + resource.pageSize(next.isEmpty()) : "")
              + (next.isEmpty() && ofOneNode() ? "&resourceVersion=0" : "")
              + (next.isEmpty() ? "" : "&continue=" + ApiRequest.escape(next));
      ApiReader.Page page;
      try {
        page =
            page(
                path.replaceFirst("[?&]$", ""),
                change -> {
                  emit(change, seen);
                  count = seen.size();
                });
      } catch (HttpFailure failure) {
        if (single() && failure.is(Kind.NOT_FOUND)) {
          return "";
        }
        throw failure;
      }
      next = page.next();
      if (next.isEmpty()) {
        return page.resourceVersion();
      }
      if (!tokens.add(next)) {
        throw new HttpFailure(Kind.BROKEN, "its pages go round in a circle");
      }
      if (resource == Resource.NODES) {
        firstPaint.nodesRead();
      }
      firstPaint.await();
    }
  }

  private ApiReader.Page page(String path, Consumer<Change> each) throws InterruptedException {
    Duration deadline = client.limits().pageDeadline();
    boolean protobuf = resource == Resource.PODS || (resource == Resource.NODES && !single());
    return client
        .send(
            protobuf ? ApiRequest.protobufList(path, deadline) : ApiRequest.api(path, deadline),
            in -> Json.read(in, parser -> reader.list(parser, each)),
            in -> reader.protobufList(in, each))
        .value();
  }

  /**
   * The server is asked to end the watch after a time. One that outlives it is dead, and times out.
   */
  private void watch(Duration length) throws InterruptedException {
    long seconds = Math.max(1, length.toSeconds());
    String path =
        resource.path(scope, selector)
            + "watch=true&allowWatchBookmarks=true&timeoutSeconds="
            + seconds
            + "&resourceVersion="
            + ApiRequest.escape(version);
    try {
      client.send(
          new ApiRequest(
              path,
              client.limits().deadline().plusSeconds(seconds),
              Long.MAX_VALUE,
              ApiRequest.Plain.WATCH),
          body -> {
            PushbackInputStream in = new PushbackInputStream(body);
            int first = in.read();
            while (first >= 0 && Character.isWhitespace(first)) {
              first = in.read();
            }
            if (first >= 0) {
              in.unread(first);
              Json.read(in, this::events);
            }
            return version;
          });
    } catch (HttpFailure failure) {
      if (failure.is(Kind.GONE)) {
        version = "";
      }
      throw failure.is(Kind.TIMEOUT)
          ? new HttpFailure(Kind.TIMEOUT, "its watch went silent")
          : failure;
    }
  }

  private String events(JsonParser parser) {
    do {
      switch (reader.watchEvent(parser)) {
        case ApiReader.WatchEvent.Progress(Change change, String reached) -> {
          if (change != null) {
            emit(change, known);
          }
          version = reached.isEmpty() ? version : reached;
        }
        case ApiReader.WatchEvent.Failure(int code, String message) ->
            throw new HttpFailure(
                code == 429 ? Kind.THROTTLED : Kind.GONE,
                "its watch ended with "
                    + code
                    + " ("
                    + client.login().secrets().quote(message)
                    + ")");
      }
    } while (parser.nextToken() != null);
    return version;
  }

  private void emit(Change change, Set<Change> names) {
    Change gone = ApiReader.gone(change);
    if (gone != null) {
      names.add(gone);
    } else {
      names.remove(change);
    }
    sink.accept(change);
  }
}
