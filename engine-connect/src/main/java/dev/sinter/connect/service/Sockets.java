package dev.sinter.connect.service;

import dev.sinter.SinterException;
import io.grpc.DecompressorRegistry;
import io.grpc.Server;
import io.grpc.ServerServiceDefinition;
import io.grpc.netty.GrpcSslContexts;
import io.grpc.netty.NettyServerBuilder;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import io.netty.util.concurrent.FastThreadLocalThread;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sockets on which a service listens, all with one port, and the threads that move their bytes. */
public final class Sockets implements AutoCloseable {
    /** They write responses, which may hold a plan as deep as a request's. */
    private static final long STACK_BYTES = 64L << 20;

    private static final int WINDOW_BYTES = 1 << 20;
    private static final int CALLS_PER_CONNECTION = 1024;
    private static final int ATTEMPTS = 20;
    private static final int CLOSING_SECONDS = 5;

    /**
     * These report each broken connection and refused message with a stack trace, although its client is told or gone. They
     * are held here because a logger that nobody holds forgets its level.
     */
    private static final List<Logger> NOISY = Stream.of("Handler", "Stream", "Transport")
            .map(part -> Logger.getLogger("io.grpc.netty.NettyServer" + part))
            .toList();

    private final EventLoopGroup threads;
    private final List<Server> servers = new ArrayList<>();
    private final ServerServiceDefinition service;
    private final Limits limits;
    private final Arrivals arrivals;
    private final @Nullable SslContext tls;
    private int port;

    /** The PEM files of a certificate chain and of its key. */
    public record Certificate(Path chain, Path key) {
        private SslContext load() {
            try {
                return GrpcSslContexts.configure(
                                SslContextBuilder.forServer(chain.toFile(), key.toFile()), SslProvider.JDK)
                        .build();
            } catch (IOException | IllegalArgumentException e) {
                throw new SinterException(
                        "58030",
                        "Cannot use " + chain + " and " + key + " for TLS, which takes PEM files with a certificate and"
                                + " an unencrypted PKCS #8 key: " + e.getMessage(),
                        e);
            }
        }
    }

    private Sockets(ConnectService service, Limits limits, @Nullable Certificate certificate) {
        this.limits = limits;
        arrivals = new Arrivals(limits.arrivingBytes());
        this.service = service.definition();
        tls = certificate == null ? null : certificate.load();
        ThreadFactory factory = work -> {
            Thread thread = new FastThreadLocalThread(null, work, "sinter-connect-network", STACK_BYTES);
            thread.setDaemon(true);
            return thread;
        };
        int count = Math.max(1, Math.min(4, Runtime.getRuntime().availableProcessors() / 2));
        threads = new MultiThreadIoEventLoopGroup(count, factory, NioIoHandler.newFactory());
    }

    /** Listens on all of the addresses or none. Port 0 stands for one that is free on all of them. */
    public static Sockets listen(
            ConnectService service,
            Limits limits,
            List<InetAddress> addresses,
            int port,
            @Nullable Certificate certificate) {
        for (Logger logger : NOISY) {
            if (logger.getLevel() == null) {
                logger.setLevel(Level.SEVERE);
            }
        }
        Sockets sockets = new Sockets(service, limits, certificate);
        for (int attempt = 1; ; attempt++) {
            try {
                sockets.bind(addresses, port);
                return sockets;
            } catch (IOException e) {
                if (port != 0 || attempt == ATTEMPTS) {
                    sockets.close();
                    Throwable cause = e.getCause() == null ? e : e.getCause();
                    throw new SinterException("58030", "Cannot listen on port " + port + ": " + cause.getMessage(), e);
                }
                sockets.unbind();
            }
        }
    }

    private void bind(List<InetAddress> addresses, int wanted) throws IOException {
        port = wanted;
        for (InetAddress address : addresses) {
            NettyServerBuilder builder = NettyServerBuilder.forAddress(new InetSocketAddress(address, port))
                    .channelType(NioServerSocketChannel.class)
                    .bossEventLoopGroup(threads)
                    .workerEventLoopGroup(threads)
                    .withChildOption(ChannelOption.TCP_NODELAY, true)
                    .directExecutor()
                    .flowControlWindow(WINDOW_BYTES)
                    .maxInboundMessageSize(limits.messageBytes())
                    .maxConcurrentCallsPerConnection(CALLS_PER_CONNECTION)
                    .decompressorRegistry(DecompressorRegistry.emptyInstance())
                    .permitKeepAliveTime(1, TimeUnit.SECONDS)
                    .permitKeepAliveWithoutCalls(true)
                    .addTransportFilter(new Connection.Watch(limits.quiet()))
                    .addStreamTracerFactory(arrivals)
                    .addService(service);
            if (address.isLoopbackAddress()) {
                // Here the system says when a client has ended. One that does not answer may only be suspended.
                builder.keepAliveTime(Long.MAX_VALUE, TimeUnit.NANOSECONDS);
            } else {
                builder.keepAliveTime(2, TimeUnit.MINUTES).keepAliveTimeout(1, TimeUnit.MINUTES);
            }
            if (tls != null) {
                builder.sslContext(tls);
            }
            Server server = builder.build().start();
            servers.add(server);
            port = server.getPort();
        }
    }

    public int port() {
        return port;
    }

    private void unbind() {
        servers.forEach(Server::shutdown);
        try {
            for (Server server : servers) {
                // Long enough for the calls' last errors to leave, without which their clients would keep trying.
                if (!server.awaitTermination(200, TimeUnit.MILLISECONDS)) {
                    server.shutdownNow().awaitTermination(1, TimeUnit.SECONDS);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        servers.clear();
    }

    @Override
    public void close() {
        unbind();
        threads.shutdownGracefully(0, CLOSING_SECONDS, TimeUnit.SECONDS)
                .awaitUninterruptibly(CLOSING_SECONDS, TimeUnit.SECONDS);
    }
}
