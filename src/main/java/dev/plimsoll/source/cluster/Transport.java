package dev.plimsoll.source.cluster;

import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.okhttp.OkHttpClientFactory;
import io.fabric8.kubernetes.client.okhttp.OkHttpClientImpl;
import java.net.Proxy;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.HostnameVerifier;
import javax.net.ssl.SSLSession;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;
import okhttp3.ConnectionPool;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import org.jspecify.annotations.Nullable;

/**
 * The connections to one server with one client certificate. They are fabric8's OkHttp transport
 * without its configuration, retries and models, none of which behaves as kubectl does.
 */
final class Transport {
  private final Server server;
  private final Credential credential;
  private final Reach reach;
  private final ConnectionPool pool = new ConnectionPool(64, 1, TimeUnit.MINUTES);
  private final Map<Optional<ProxyServer>, OkHttpClient> kubelets = new ConcurrentHashMap<>();
  private final OkHttpClient api;
  private final @Nullable X509TrustManager kubeletTrust;

  /**
   * @throws InputException if a certificate, key or proxy is unusable
   */
  Transport(Server server, Credential credential, Reach reach) {
    this.server = server;
    this.credential = credential;
    this.reach = reach;
    kubeletTrust = reach.kubeletDirect() ? kubeletTrust() : null;
    X509TrustManager trust =
        server.insecure()
            ? Tls.trustingAnyone()
            : Tls.trusting(server.authority(), "certificate-authority");
    OkHttpClient plain = client(trust, server.proxies().choose(server.url()));
    OkHttpClient.Builder builder = plain.newBuilder();
    if (!server.tlsName().isEmpty()) {
      builder.sslSocketFactory(Tls.naming(plain.sslSocketFactory(), server.tlsName()), trust);
      builder.hostnameVerifier(
          (_, session) -> plain.hostnameVerifier().verify(server.tlsName(), session));
    }
    api = (server.insecure() ? builder.hostnameVerifier((_, _) -> true) : builder).build();
  }

  boolean serves(Login.Ticket ticket) {
    return server.equals(ticket.target().server())
        && credential.certificate().equals(ticket.credential().certificate())
        && credential.key().equals(ticket.credential().key());
  }

  OkHttpClient api() {
    return api;
  }

  /** A kubelet's certificate is always verified, and must be for its address or its node's name. */
  OkHttpClient kubelet(HttpUrl url, String node) {
    OkHttpClient shared =
        kubelets.computeIfAbsent(
            Optional.ofNullable(server.proxies().choose(url)),
            proxy -> client(requireNonNull(kubeletTrust), proxy.orElse(null)));
    return shared
        .newBuilder()
        .hostnameVerifier(new AddressOrName(shared.hostnameVerifier(), node))
        .build();
  }

  /** Closes idle connections, which may have died unnoticed. */
  void dropIdle() {
    pool.evictAll();
  }

  private X509TrustManager kubeletTrust() {
    Path file = reach.kubeletCa();
    if (file == null) {
      return Tls.trusting(server.authority(), "certificate-authority");
    }
    String pem = ConfigFile.text(file, "--kubelet-ca file");
    return Tls.trusting(pem.isEmpty() ? " " : pem, "--kubelet-ca file " + file);
  }

  private OkHttpClient client(X509TrustManager trust, @Nullable ProxyServer proxy) {
    HttpClient.Factory factory =
        new OkHttpClientFactory() {
          @Override
          protected void additionalConfig(OkHttpClient.Builder builder) {
            builder
                .connectionPool(pool)
                .proxy(Proxy.NO_PROXY)
                .followRedirects(false)
                .followSslRedirects(false)
                .readTimeout(Duration.ZERO)
                .writeTimeout(Duration.ZERO)
                .pingInterval(Duration.ZERO);
            if (proxy != null) {
              proxy.apply(builder);
            }
          }
        };
    HttpClient client =
        factory
            .newBuilder()
            .connectTimeout(10, TimeUnit.SECONDS)
            .sslContext(Tls.showing(credential), new TrustManager[] {trust})
            .build();
    return ((OkHttpClientImpl) client).getOkHttpClient();
  }

  /** A record, because OkHttp reuses a connection only for an equal verifier. */
  private record AddressOrName(HostnameVerifier standard, String node) implements HostnameVerifier {
    @Override
    public boolean verify(String host, SSLSession session) {
      return standard.verify(host, session) || standard.verify(node, session);
    }
  }
}
