package dev.sinter.connect;

import static dev.sinter.connect.RawClient.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.Session;
import dev.sinter.SinterException;
import dev.sinter.connect.proto.ExecutePlanResponse;
import io.grpc.netty.GrpcSslContexts;
import java.io.IOException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.Base64;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.LongUnaryOperator;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.connect.SparkSession;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConnectServerTest {
    private final Session session = Session.create();

    public record Order(long id, String item) {}

    @AfterEach
    void closeSession() {
        session.close();
    }

    private ConnectServer.Builder builder() {
        return ConnectServer.builder(session).port(0);
    }

    @Test
    void sparksClientQueriesTheApplicationsLiveObjectsAndFunctions() {
        List<Order> orders = new CopyOnWriteArrayList<>(List.of(new Order(1, "tea")));
        try (ConnectServer server = builder().start();
                SparkSession spark = SparkSession.builder().remote(server.url()).create()) {
            try (SparkSession bearer = SparkSession.builder()
                    .remote(server.url().replace("x-token", "token"))
                    .create()) {
                assertThat(bearer.sql("SELECT 1").collectAsList()).hasSize(1);
            }
            assertThat(spark.sql("SELECT 1").collectAsList()).hasSize(1);

            session.createDataset(orders, Order.class).createOrReplaceTempView("orders");
            session.udf().register("tenfold", (LongUnaryOperator) id -> id * 10);
            String query = "SELECT tenfold(id), item FROM orders ORDER BY id";
            assertThat(spark.sql(query).collectAsList()).map(Row::toString).containsExactly("[10,tea]");

            orders.add(new Order(2, "jam"));
            assertThat(spark.sql(query).collectAsList()).map(Row::toString).containsExactly("[10,tea]", "[20,jam]");
        }
    }

    @Test
    void everyCallNeedsTheToken() {
        try (ConnectServer server = builder().start();
                ConnectServer other = builder().start()) {
            String token = RawClient.token(server);
            assertThat(server.url()).matches("sc://localhost:" + server.port() + "/;x-token=[0-9a-f]{48}");
            for (String wrong :
                    List.of("", token, "Bearer ", "Bearer " + token + "0", "Bearer " + RawClient.token(other))) {
                try (RawClient client =
                        new RawClient(RawClient.at("127.0.0.1", server).usePlaintext(), "authorization", wrong)) {
                    assertThatThrownBy(() -> client.touch("")).hasMessageStartingWith("UNAUTHENTICATED");
                    assertThatThrownBy(() -> client.run("CREATE TABLE t (a INT)"))
                            .hasMessageStartingWith("UNAUTHENTICATED")
                            .hasMessageNotContaining(token);
                }
            }
            assertThat(server.service().openSessions()).isZero();
            try (RawClient old = new RawClient(RawClient.at("127.0.0.1", server).usePlaintext(), "x-token", token)) {
                assertThat(old.count("SELECT 1")).isOne();
            }
        }
    }

    @Test
    void localhostIsBothLoopbackAddresses() throws IOException {
        boolean hasV6 = NetworkInterface.getByInetAddress(InetAddress.getByName("::1")) != null;
        try (ConnectServer server = builder().start()) {
            for (String address : hasV6 ? List.of("127.0.0.1", "::1") : List.of("127.0.0.1")) {
                try (RawClient client = new RawClient(
                        RawClient.at(address, server).usePlaintext(), "x-token", RawClient.token(server))) {
                    assertThat(client.count("SELECT 1")).isOne();
                }
            }
        }
    }

    @Test
    void wrongOptionsAreRefused(@TempDir Path folder) {
        assertThatThrownBy(() -> builder().port(70_000)).hasMessageContaining("22023");
        assertThatThrownBy(() -> builder().idleTimeout(Duration.ZERO)).hasMessageContaining("22023");
        assertThatThrownBy(() -> builder().address("127.0.0.2").start()).hasMessageContaining("needs TLS");
        assertThatThrownBy(() -> builder()
                        .tls(folder.resolve("a.pem"), folder.resolve("b.pem"))
                        .start())
                .isInstanceOf(SinterException.class)
                .hasMessageContaining("a.pem");
        try (ConnectServer server = builder().start()) {
            assertThatThrownBy(() -> builder().port(server.port()).start())
                    .hasMessageContaining("Cannot listen on port " + server.port());
        }
        session.close();
        assertThatThrownBy(() -> builder().start()).hasMessageContaining("08003");
    }

    @Test
    void servesTls(@TempDir Path folder) throws Exception {
        Path store = folder.resolve("store.p12");
        Process keytool = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "keytool")
                                .toString(),
                        "-genkeypair",
                        "-alias",
                        "server",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=localhost",
                        "-ext",
                        "san=dns:localhost",
                        "-storepass",
                        "for-a-test",
                        "-keystore",
                        store.toString())
                .start();
        assertThat(keytool.waitFor()).isZero();
        KeyStore keys = KeyStore.getInstance(store.toFile(), "for-a-test".toCharArray());
        Path certificate =
                pem(folder, "CERTIFICATE", keys.getCertificate("server").getEncoded());
        Path key = pem(
                folder,
                "PRIVATE KEY",
                keys.getKey("server", "for-a-test".toCharArray()).getEncoded());

        try (ConnectServer server = builder().tls(certificate, key).start();
                RawClient plain = new RawClient(server);
                RawClient secure = new RawClient(
                        RawClient.at("127.0.0.1", server)
                                .overrideAuthority("localhost")
                                .sslContext(GrpcSslContexts.forClient()
                                        .trustManager(certificate.toFile())
                                        .build()),
                        "authorization",
                        "Bearer " + RawClient.token(server))) {
            assertThat(server.url()).contains("/;use_ssl=true;token=");
            assertThat(secure.count("SELECT * FROM range(5)")).isEqualTo(5);
            assertThatThrownBy(() -> plain.touch("")).hasMessageStartingWith("UNAVAILABLE");
        }
    }

    private static Path pem(Path folder, String kind, byte[] content) throws IOException {
        return Files.writeString(
                folder.resolve(kind + ".pem"),
                "-----BEGIN " + kind + "-----\n" + Base64.getMimeEncoder().encodeToString(content) + "\n-----END "
                        + kind + "-----\n");
    }

    @Test
    void laterRestrictionsHoldForAllClients(@TempDir Path folder) throws IOException {
        String read = "SELECT * FROM csv.`" + Files.writeString(folder.resolve("a.csv"), "1\n") + "`";
        try (ConnectServer server = builder().start();
                RawClient early = new RawClient(server);
                RawClient late = new RawClient(server)) {
            assertThat(early.count(read)).isOne();
            session.sql("SET file_access = none");
            for (RawClient client : List.of(early, late)) {
                assertThatThrownBy(() -> client.count(read)).hasMessageContaining("42501");
                assertThatThrownBy(() -> client.run("SET file_access = all")).hasMessageContaining("42501");
            }
        }
    }

    @Test
    void closingStopsAllOfItsOwnAndNothingElse() {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        session.sql("CREATE TABLE t (a INT)");
        ConnectServer server = builder().start();
        try (RawClient client = new RawClient(server)) {
            client.run("BEGIN");
            client.run("INSERT INTO t VALUES (1)");
            Iterator<ExecutePlanResponse> endless =
                    client.execute(client.operation(RawClient.query(RawClient.ENDLESS)));
            await("it runs", () -> server.service().runningOperations() == 1);

            server.close();
            server.close();

            assertThatThrownBy(endless::hasNext).hasMessageContaining("OPERATION_CANCELED");
        }
        assertThat(server.service().runningOperations()).isZero();
        assertThat(session.table("t").count()).isZero();
        await(
                "its threads have ended",
                () -> Thread.getAllStackTraces().keySet().stream()
                        .noneMatch(
                                thread -> thread.getName().startsWith("sinter-connect") && !before.contains(thread)));
    }
}
