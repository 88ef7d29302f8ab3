package io.fastmessages.layers.stream;

import io.fastmessages.Endpoint;
import io.fastmessages.Message;
import io.fastmessages.MessageStream;
import io.fastmessages.PeerLostException;
import io.fastmessages.layers.match.Bystander;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** One endpoint's listeners and connections, and the handlers that lead messages to them. */
final class Switchboard {
  final Endpoint endpoint;
  final Bystander bystander;
  final Notices notices;
  final Waiter waiter;
  final Map<Integer, StreamListener> listeners = new HashMap<>();

  private final Map<Long, Connection> connections = new HashMap<>();

  /** By peer: the connection that its data is for, unless that is closed. */
  private final @Nullable Connection[] selectedByPeer;

  /** By peer: its name for the connection that this rank's data is for. */
  private final long[] selectedAtPeer;

  private long lastName = Connection.NO_NAME;

  Switchboard(Endpoint endpoint) {
    endpoint.reserve("byte streams", Wire.FIRST_ID, Wire.IDS);
    this.endpoint = endpoint;
    bystander = new Bystander(endpoint);
    notices = new Notices(endpoint);
    waiter = new Waiter(endpoint, this::depart);
    selectedByPeer = new Connection[endpoint.size()];
    selectedAtPeer = new long[endpoint.size()];
    endpoint.registerStream(Wire.DATA, this::onData);
    endpoint.register(Wire.SHORT_DATA, this::onShortData);
    endpoint.register(
        Wire.SELECT, m -> selectedByPeer[m.source()] = connections.get(m.receiveLong()));
    endpoint.register(Wire.CONNECT, this::onConnect);
    endpoint.register(Wire.ACCEPT, this::onAccept);
    on(
        Wire.REFUSE,
        (connection, queued) ->
            connection.refusal =
                queued == 0
                    ? "nobody listens there"
                    : queued + " connections already wait to be accepted");
    on(Wire.CREDIT, (connection, bytes) -> connection.writing.credit += (int) bytes);
    on(Wire.END, (connection, _) -> connection.peerEnded = true);
    on(
        Wire.CLOSE,
        (connection, _) -> {
          connection.peerEnded = true;
          connection.peerClosed = true;
        });
    on(Wire.RESET, (connection, _) -> connection.reset());
  }

  private void on(int kind, ObjLongConsumer<Connection> action) {
    endpoint.register(
        kind,
        message -> {
          Connection connection = connections.get(message.receiveLong());
          if (connection != null) {
            action.accept(connection, message.receiveLong());
          }
        });
  }

  private void onData(MessageStream message) {
    Connection connection = selectedByPeer[message.source()];
    if (connection != null && !connection.closed) {
      connection.reading.receive(message);
    }
  }

  private void onShortData(Message message) {
    Connection connection = selectedByPeer[message.source()];
    if (connection != null && !connection.closed) {
      connection.reading.take(message, (int) message.length());
    }
  }

  private void onConnect(Message message) {
    int peer = message.source();
    int port = (int) message.receiveLong();
    long peersName = message.receiveLong();
    StreamListener listener = listeners.get(port);
    if (listener == null || listener.isFull()) {
      notices.reply(peer, Wire.REFUSE, peersName, listener == null ? 0 : listener.queue.size());
      return;
    }
    var connection = new Connection(this, peer, port);
    name(connection);
    connection.peersName = peersName;
    listener.queue.add(connection);
    notices.reply(peer, Wire.ACCEPT, peersName, connection.name);
  }

  private void onAccept(Message message) {
    Connection connection = connections.get(message.receiveLong());
    long peersName = message.receiveLong();
    if (connection == null) {
      notices.reply(message.source(), Wire.RESET, peersName, 0);
    } else {
      connection.peersName = peersName;
    }
  }

  void name(Connection connection) {
    connection.name = ++lastName;
    connections.put(connection.name, connection);
  }

  void forget(Connection connection) {
    connections.remove(connection.name);
  }

  /** Returns whether the peer will take the next data as this connection's. */
  boolean select(Connection connection) {
    return selectedAtPeer[connection.peer] == connection.peersName || reselect(connection);
  }

  boolean reselect(Connection connection) {
    boolean sent = notices.trySend(connection.peer, Wire.SELECT, connection.peersName, 0);
    if (sent) {
      selectedAtPeer[connection.peer] = connection.peersName;
    }
    return sent;
  }

  private void depart(int rank, RuntimeException cause) {
    if (cause instanceof PeerLostException loss) {
      bystander.noteLoss(loss);
    }
    for (Connection connection : connections.values()) {
      if (connection.peer == rank) {
        connection.depart(cause);
      }
    }
  }

  /**
   * Closes something, and returns once the endpoint has the notices. That takes no peer's help, so
   * an interrupt does not stop it.
   */
  void close(Runnable closing) throws IOException {
    waiter.exclusively(closing);
    endpoint.wakeUp(); // Another thread may be waiting on what was closed.
    boolean interrupted = Thread.interrupted();
    try {
      waiter.await(
          new Call(this) {
            @Override
            boolean step() {
              return notices.flush();
            }

            @Override
            public String describe() {
              return "a stream to close";
            }
          },
          Waiter.FOREVER);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
