package dev.sinter.connect;

import dev.sinter.Session;
import dev.sinter.connect.service.ConnectService;
import dev.sinter.context.DeepStack;
import io.grpc.Server;
import io.grpc.netty.NettyServerBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.Executors;

/** Serves a session to Spark's clients. */
public final class ConnectServer implements AutoCloseable {
    private final Server server;

    private ConnectServer(Server server) {
        this.server = server;
    }

    public static Builder builder(Session session) {
        return new Builder(session);
    }

    public String url() {
        return "sc://localhost:" + server.getPort();
    }

    @Override
    public void close() {
        server.shutdownNow();
    }

    /** Collects a server's options. */
    public static final class Builder {
        private final Session session;
        private int port;

        private Builder(Session session) {
            this.session = session;
        }

        public Builder port(int number) {
            port = number;
            return this;
        }

        public ConnectServer start() {
            try {
                return new ConnectServer(
                        NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), port))
                                .executor(Executors.newCachedThreadPool(work -> new DeepStack(work, "sinter-connect")))
                                .maxInboundMessageSize(128 << 20)
                                .addService(new ConnectService(session).definition())
                                .build()
                                .start());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
