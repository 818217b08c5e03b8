package dev.plimsoll.redaction;

import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** A random key that is never stored, and the opaque identifiers that it gives. */
final class Key {
  private static final String ALGORITHM = "HmacSHA256";
  private static final String CONSONANTS = "bcdfghjkmnpqrstvwxz";
  private static final Pattern HEXADECIMAL =
      Pattern.compile("(?=.{12,64}$)[0-9a-fA-F]{8}[0-9a-fA-F-]*");
  private static final int UUID_LENGTH = 36;
  private static final Pattern BLANK = Pattern.compile("[0-]*");

  private final Mac mac;
  private final String tag;

  Key() {
    SecureRandom random = new SecureRandom();
    byte[] secret = new byte[32];
    random.nextBytes(secret);
    try {
      mac = Mac.getInstance(ALGORITHM);
      mac.init(new SecretKeySpec(secret, ALGORITHM));
    } catch (GeneralSecurityException impossible) {
      throw new IllegalStateException("Every Java runtime has " + ALGORITHM, impossible);
    }
    tag =
        random
            .ints(3, 0, CONSONANTS.length())
            .mapToObj(at -> CONSONANTS.substring(at, at + 1))
            .collect(Collectors.joining());
  }

  /** Three letters in every alias, so that those of two exports are not taken for each other. */
  String tag() {
    return tag;
  }

  /** A UUID gives a UUID and a hash gives a hash, because rules tell real ids from placeholders. */
  String id(String original) {
    if (BLANK.matcher(original).matches()) {
      return original;
    }
    String digest =
        HexFormat.of().formatHex(mac.doFinal(original.getBytes(StandardCharsets.UTF_8)));
    if (!HEXADECIMAL.matcher(original).matches()) {
      return "id-" + digest.substring(0, 16);
    }
    char[] id = original.toCharArray();
    for (int at = 0; at < id.length; at++) {
      boolean versionOrVariant = id.length == UUID_LENGTH && (at == 14 || at == 19);
      id[at] = id[at] == '-' || versionOrVariant ? id[at] : digest.charAt(at);
    }
    return new String(id);
  }
}
