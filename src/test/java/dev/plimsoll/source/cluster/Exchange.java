package dev.plimsoll.source.cluster;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsExchange;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.net.ssl.ExtendedSSLSession;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SSLPeerUnverifiedException;

/** One request to a {@link FakeApi}, and the means to answer it. */
record Exchange(HttpExchange http, String target, long arrived) {
  String path() {
    return target.replaceFirst("\\?.*", "");
  }

  String parameter(String name) {
    Matcher value = Pattern.compile("[?&]" + name + "=([^&]*)").matcher(target);
    return value.find() ? value.group(1) : "";
  }

  String header(String name) {
    return String.join(", ", http.getRequestHeaders().getOrDefault(name, List.of()));
  }

  /** The name that the client asked for in its TLS hello. */
  String serverName() {
    return ((ExtendedSSLSession) ((HttpsExchange) http).getSSLSession())
        .getRequestedServerNames().stream()
            .map(name -> ((SNIHostName) name).getAsciiName())
            .collect(Collectors.joining());
  }

  /** The subject of the client's certificate; empty without one. */
  String client() {
    try {
      return ((HttpsExchange) http).getSSLSession().getPeerPrincipal().getName();
    } catch (SSLPeerUnverifiedException none) {
      return "";
    }
  }

  Exchange with(String header, String value) {
    http.getResponseHeaders().set(header, value);
    return this;
  }

  void reply(int code, String body) throws IOException {
    http.sendResponseHeaders(code, 0);
    write(body);
  }

  void status(int code, String message) throws IOException {
    reply(code, "{\"kind\":\"Status\",\"message\":\"%s\",\"code\":%d}".formatted(message, code));
  }

  void write(String more) throws IOException {
    http.getResponseBody().write(more.getBytes(StandardCharsets.UTF_8));
    http.getResponseBody().flush();
  }

  /** Says nothing more until the server closes. */
  void hang() throws InterruptedException {
    new CountDownLatch(1).await();
  }
}
