package dev.sinter.connect.service;

import io.grpc.Attributes;
import io.grpc.ServerTransportFilter;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A client's socket, whose closing shows that the client may be gone. */
final class Connection {
    static final Attributes.Key<Connection> KEY = Attributes.Key.create("connection");

    private final Duration quiet;
    private volatile long lastUse = System.nanoTime();
    private volatile long closedAt;
    private volatile boolean closed;

    private Connection(Duration quiet) {
        this.quiet = quiet;
    }

    /** Gives each socket one of these, which its calls find under {@link #KEY}. */
    static final class Watch extends ServerTransportFilter {
        private final Duration quiet;

        Watch(Duration quiet) {
            this.quiet = quiet;
        }

        @Override
        public Attributes transportReady(Attributes transport) {
            return transport.toBuilder().set(KEY, new Connection(quiet)).build();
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

    /** A call has begun or ended. */
    void noteUse() {
        lastUse = System.nanoTime();
    }

    /** Whether it has closed, and not just because its client had long had no use for it. */
    boolean isLost() {
        return closed && Duration.ofNanos(closedAt - lastUse).compareTo(quiet) < 0;
    }

    long closedAt() {
        return closedAt;
    }
}
