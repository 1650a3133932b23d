package dev.sinter.connect;

import dev.sinter.Internals;
import dev.sinter.Session;
import dev.sinter.SinterException;
import dev.sinter.connect.python.PythonProcesses;
import dev.sinter.connect.service.ConnectService;
import dev.sinter.connect.service.Limits;
import dev.sinter.connect.service.Sockets;
import java.io.IOException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Serves a session to Spark's own clients, such as PySpark, over Spark Connect.
 *
 * <pre>{@code
 * session.createDataset(orders, Order.class).createOrReplaceTempView("orders");
 * try (ConnectServer server = ConnectServer.builder(session).port(0).start()) {
 *     System.out.println(server.url());   // in a notebook: SparkSession.builder.remote(url).getOrCreate()
 *     runTheApplication();
 * }
 * }</pre>
 *
 * <p>Each client gets a session of its own, which starts with the served session's present settings and shares its
 * tables. It also sees the served session's temporary views and functions, even later ones, and can hide but not change
 * them. Restrictions on the served session hold for all clients from their next call on.
 *
 * <p>Whoever has the URL can use files and run Python code as this process, unless the session is restricted. The server's
 * threads do not keep the JVM alive.
 */
public final class ConnectServer implements AutoCloseable {
    private static final String LOCALHOST = "localhost";

    private final ConnectService service;
    private final Sockets sockets;
    private final PythonProcesses processes;
    private final String url;
    private final AtomicBoolean closed = new AtomicBoolean();

    private ConnectServer(ConnectService service, Sockets sockets, PythonProcesses processes, String url) {
        this.processes = processes;
        this.service = service;
        this.sockets = sockets;
        this.url = url;
    }

    /** Starts describing a server for a session. */
    public static Builder builder(Session session) {
        return new Builder(Objects.requireNonNull(session, "session"));
    }

    /** What clients take as {@code SPARK_REMOTE}. It holds this server's random token, so treat it as a password. */
    public String url() {
        return url;
    }

    /** The port on which it listens. */
    public int port() {
        return sockets.port();
    }

    ConnectService service() {
        return service;
    }

    /** Stops the clients' queries, rolls back their transactions and closes their sessions. The served one stays open. */
    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            try {
                service.close();
            } finally {
                processes.close();
                sockets.close();
            }
        }
    }

    /** Collects a server's options. A wrong one is refused with SQLSTATE 22023. */
    public static final class Builder {
        private static final int SPARKS_PORT = 15002;
        private static final int HIGHEST_PORT = 65535;

        private final Session session;
        private int port = SPARKS_PORT;
        private String address = LOCALHOST;
        private Sockets.@Nullable Certificate certificate;
        private @Nullable String python;
        private @Nullable Duration idleTimeout;
        private @Nullable Limits limits;
        private @Nullable Supplier<Session> newCatalog;

        private Builder(Session session) {
            this.session = session;
        }

        /** By default 15002, as in Spark. With 0 it takes a free one. */
        public Builder port(int number) {
            require(number >= 0 && number <= HIGHEST_PORT, "A port is from 0 to " + HIGHEST_PORT + ", not " + number);
            port = number;
            return this;
        }

        /** The name or IP address to listen on, or {@code 0.0.0.0} for all. Any but localhost needs {@link #tls}. */
        public Builder address(String host) {
            require(!host.isBlank(), "An address cannot be empty");
            address = host;
            return this;
        }

        /** Encrypts all calls. Both are PEM files: a certificate with its chain, and its unencrypted PKCS #8 key. */
        public Builder tls(Path certificateChain, Path key) {
            certificate = new Sockets.Certificate(
                    Objects.requireNonNull(certificateChain, "certificateChain"), Objects.requireNonNull(key, "key"));
            return this;
        }

        /** The interpreter that runs clients' Python functions. It needs PySpark, and the clients' version of Python. */
        public Builder python(String executable) {
            require(!executable.isBlank(), "The name of the Python interpreter cannot be empty");
            python = executable;
            return this;
        }

        /** How long a client's session lasts without a call. By default 8 hours. */
        public Builder idleTimeout(Duration timeout) {
            require(!timeout.isNegative() && !timeout.isZero(), "An idle timeout must be positive");
            idleTimeout = timeout;
            return this;
        }

        /** Gives each of the {@link Applications} the tables of a new session. */
        Builder applications(Supplier<Session> sessions) {
            newCatalog = sessions;
            return this;
        }

        Builder limits(Limits others) {
            limits = others;
            return this;
        }

        /** Starts listening. A port that is taken, or a certificate that cannot be read, fails with SQLSTATE 58030. */
        public ConnectServer start() {
            if (Internals.state(session).isClosed()) {
                throw new SinterException("08003", "The session is closed");
            }
            try {
                return start(
                        address.equalsIgnoreCase(LOCALHOST) ? loopback() : List.of(InetAddress.getByName(address)));
            } catch (IOException e) {
                throw new SinterException("58030", "Cannot listen on " + address + ": " + e.getMessage(), e);
            }
        }

        private ConnectServer start(List<InetAddress> named) throws IOException {
            boolean local = loopback().containsAll(named);
            require(
                    local || certificate != null,
                    "A server on " + address
                            + " needs TLS, since its token would otherwise cross the network as it is");
            // A client may take localhost for either address, and must not find a stranger at one of them.
            String host = certificate == null ? LOCALHOST : nameInUrl(named.get(0));
            List<InetAddress> addresses = certificate == null ? loopback() : named;
            Limits chosen = limits != null ? limits : Limits.standard(!local);
            chosen = idleTimeout == null ? chosen : chosen.withIdle(idleTimeout);
            PythonProcesses processes = new PythonProcesses(python);
            ConnectService service = new ConnectService(new Applications(session, newCatalog, processes)::open, chosen);
            try {
                Sockets sockets = Sockets.listen(service, chosen, addresses, port, certificate);
                String options = service.urlParameters(certificate != null);
                return new ConnectServer(
                        service, sockets, processes, "sc://" + host + ":" + sockets.port() + "/" + options);
            } catch (RuntimeException | Error e) {
                service.close();
                throw e;
            }
        }

        private String nameInUrl(InetAddress resolved) throws IOException {
            if (resolved.isAnyLocalAddress()) {
                return InetAddress.getLocalHost().getHostName();
            }
            return address.contains(":") && !address.startsWith("[") ? "[" + address + "]" : address;
        }

        @SuppressWarnings("AddressSelection") // Both are meant.
        private static List<InetAddress> loopback() throws IOException {
            InetAddress v4 = InetAddress.getByName("127.0.0.1");
            InetAddress v6 = InetAddress.getByName("::1");
            return NetworkInterface.getByInetAddress(v6) == null ? List.of(v4) : List.of(v4, v6);
        }

        private static void require(boolean condition, String refusal) {
            if (!condition) {
                throw new SinterException("22023", refusal);
            }
        }
    }
}
