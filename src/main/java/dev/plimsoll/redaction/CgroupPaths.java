package dev.plimsoll.redaction;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Cgroup paths, word by word, so that nesting and the ids of pods and containers still line up. */
final class CgroupPaths {
  private static final Pattern POD = Pattern.compile("(^|.*?-)pod(?!runtime)(.{2,}?)(\\.slice)?");
  private static final Pattern WORD = Pattern.compile("[^-./]+");
  private static final Pattern CONTAINER_ID = Pattern.compile("[0-9a-f]{12,64}");
  private static final int SHORT_ID = 12;
  private static final int MOST_REMEMBERED = 50_000;
  private static final Set<String> STANDARD =
      Set.of(
          "kubepods",
          "burstable",
          "besteffort",
          "slice",
          "scope",
          "service",
          "system",
          "systemd",
          "user",
          "init",
          "kube",
          "kubelet",
          "kubereserved",
          "reserved",
          "runtime",
          "podruntime",
          "cri",
          "containerd",
          "crio",
          "conmon",
          "docker",
          "etcd",
          "k3s",
          "rke2",
          "sys",
          "fs",
          "cgroup",
          "memory");

  private final Map<String, String> recent = new HashMap<>();
  private final Key key;
  private final Aliases words;

  CgroupPaths(Names names) {
    key = names.key;
    words = names.aliases("group");
  }

  String of(String path) {
    if (recent.size() == MOST_REMEMBERED) {
      recent.clear();
    }
    return recent.computeIfAbsent(
        path,
        _ ->
            Arrays.stream(path.split("/", -1)).map(this::segment).collect(Collectors.joining("/")));
  }

  private String segment(String segment) {
    Matcher pod = POD.matcher(segment);
    if (!pod.matches()) {
      return words(segment);
    }
    // The systemd driver writes a UID's dashes as underscores.
    boolean systemd = pod.group(3) != null;
    String uid = key.id(systemd ? pod.group(2).replace('_', '-') : pod.group(2));
    return words(pod.group(1)) + "pod" + (systemd ? uid.replace('-', '_') + ".slice" : uid);
  }

  private String words(String text) {
    return WORD.matcher(text).replaceAll(word -> word(word.group()));
  }

  private String word(String word) {
    if (CONTAINER_ID.matcher(word).matches()) {
      return key.id(word.substring(0, SHORT_ID)) + key.id(word).substring(SHORT_ID);
    }
    return STANDARD.contains(word) ? word : words.of(word);
  }
}
