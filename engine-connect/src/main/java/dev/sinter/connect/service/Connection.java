package dev.sinter.connect.service;

import io.grpc.Attributes;
import io.grpc.ServerTransportFilter;
import org.jspecify.annotations.Nullable;

/** A client's socket, whose closing shows that the client may be gone. */
final class Connection {
    static final Attributes.Key<Connection> KEY = Attributes.Key.create("connection");

    private volatile long closedAt;
    private volatile boolean closed;

    /** Gives each socket one of these, which its calls find under {@link #KEY}. */
    static final class Watch extends ServerTransportFilter {
        @Override
        public Attributes transportReady(Attributes transport) {
            return transport.toBuilder().set(KEY, new Connection()).build();
        }

        @Override
        public void transportTerminated(@Nullable Attributes transport) {
            Connection connection = transport == null ? null : transport.get(KEY);
            if (connection != null) {
                connection.closedAt = System.nanoTime();
                connection.closed = true;
            }
        }
    }

    boolean isClosed() {
        return closed;
    }

    long closedAt() {
        return closedAt;
    }
}
