package dev.plimsoll.source.cluster;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ServerSocketFactory;

/**
 * An HTTP CONNECT and SOCKS5 proxy on loopback. Whatever host is asked for, it connects to one
 * local port.
 */
final class FakeProxy implements AutoCloseable {
  /**
   * The host and port of each tunnel, after any user and password: {@code user:password@host:port}.
   */
  final List<String> tunnels = new CopyOnWriteArrayList<>();

  private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
  private final ServerSocket listener;
  private final int target;

  FakeProxy(ServerSocketFactory sockets, int target) throws IOException {
    this.target = target;
    listener = sockets.createServerSocket(0, 50, InetAddress.ofLiteral("127.0.0.1"));
    quietly(
        () -> {
          while (!listener.isClosed()) {
            Socket client = listener.accept();
            quietly(() -> serve(client));
          }
        });
  }

  String address() {
    return "127.0.0.1:" + listener.getLocalPort();
  }

  @Override
  public void close() throws IOException {
    listener.close();
    threads.shutdownNow();
  }

  private void serve(Socket client) throws IOException {
    try (client;
        Socket server = new Socket(InetAddress.ofLiteral("127.0.0.1"), target)) {
      client.setTcpNoDelay(true);
      server.setTcpNoDelay(true);
      DataInputStream in = new DataInputStream(client.getInputStream());
      OutputStream out = client.getOutputStream();
      tunnels.add(in.read() == 5 ? socks(in, out) : connect(in, out));
      quietly(() -> server.getInputStream().transferTo(out));
      in.transferTo(server.getOutputStream());
    }
  }

  private static String socks(DataInputStream in, OutputStream out) throws IOException {
    in.skipNBytes(in.read());
    out.write(new byte[] {5, 2});
    in.skipNBytes(1);
    String login = counted(in) + ":" + counted(in) + "@";
    out.write(new byte[] {1, 0});
    in.skipNBytes(4);
    String destination = counted(in) + ":" + in.readUnsignedShort();
    out.write(new byte[] {5, 0, 0, 1, 0, 0, 0, 0, 0, 0});
    return login + destination;
  }

  private static String connect(DataInputStream in, OutputStream out) throws IOException {
    StringBuilder head = new StringBuilder();
    while (head.indexOf("\r\n\r\n") < 0) {
      head.append((char) in.readUnsignedByte());
    }
    Matcher login = Pattern.compile("Proxy-Authorization: Basic (\\S+)").matcher(head);
    out.write("HTTP/1.1 200 OK\r\n\r\n".getBytes(StandardCharsets.UTF_8));
    return (login.find()
            ? new String(Base64.getDecoder().decode(login.group(1)), StandardCharsets.UTF_8) + "@"
            : "")
        + head.toString().split(" ", -1)[1];
  }

  private static String counted(DataInputStream in) throws IOException {
    return new String(in.readNBytes(in.read()), StandardCharsets.UTF_8);
  }

  private void quietly(Work work) {
    threads.execute(
        () -> {
          try {
            work.run();
          } catch (IOException closed) {
            // One side has hung up.
          }
        });
  }

  private interface Work {
    void run() throws IOException;
  }
}
