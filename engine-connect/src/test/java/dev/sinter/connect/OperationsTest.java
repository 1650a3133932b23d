package dev.sinter.connect;

import static dev.sinter.connect.RawClient.ENDLESS;
import static dev.sinter.connect.RawClient.LONG;
import static dev.sinter.connect.RawClient.PLENTY;
import static dev.sinter.connect.RawClient.all;
import static dev.sinter.connect.RawClient.await;
import static dev.sinter.connect.RawClient.command;
import static dev.sinter.connect.RawClient.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.Session;
import dev.sinter.connect.proto.AnalyzePlanRequest;
import dev.sinter.connect.proto.AnalyzePlanResponse;
import dev.sinter.connect.proto.CloneSessionRequest;
import dev.sinter.connect.proto.CloneSessionResponse;
import dev.sinter.connect.proto.ExecutePlanRequest;
import dev.sinter.connect.proto.ExecutePlanResponse;
import dev.sinter.connect.proto.GetStatusRequest;
import dev.sinter.connect.proto.GetStatusResponse;
import dev.sinter.connect.proto.InterruptRequest;
import dev.sinter.connect.proto.InterruptResponse;
import dev.sinter.connect.proto.Plan;
import dev.sinter.connect.proto.ReleaseExecuteRequest;
import dev.sinter.connect.proto.ReleaseExecuteResponse;
import dev.sinter.connect.proto.ReleaseSessionRequest;
import dev.sinter.connect.proto.ReleaseSessionResponse;
import dev.sinter.connect.proto.WriteOperation;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The lives of operations and sessions, as a client steers them. */
class OperationsTest {
    private final Session session = Session.create();
    private final ConnectServer server = serve(session);
    private final RawClient client = new RawClient(server);

    private static ConnectServer serve(Session session) {
        return ConnectServer.builder(session)
                .port(0)
                .limits(RawClient.limits(LONG, LONG, LONG))
                .start();
    }

    @AfterEach
    void close() {
        client.close();
        server.close();
        session.close();
    }

    private void awaitRunning(int count) {
        await(count + " run", () -> server.service().runningOperations() == count);
    }

    private static List<String> interrupt(RawClient client, String fields) {
        return client.call(
                        "Interrupt",
                        client.request(InterruptRequest.newBuilder(), fields),
                        InterruptResponse.getDefaultInstance())
                .getInterruptedIdsList();
    }

    private void release(String operation, String fields) {
        client.call(
                "ReleaseExecute",
                client.request(ReleaseExecuteRequest.newBuilder(), fields).setOperationId(operation),
                ReleaseExecuteResponse.getDefaultInstance());
    }

    private void releaseSession(String fields) {
        client.call(
                "ReleaseSession",
                client.request(ReleaseSessionRequest.newBuilder(), fields),
                ReleaseSessionResponse.getDefaultInstance());
    }

    private String state(String operation) {
        return client.call(
                        "GetStatus",
                        client.request(
                                GetStatusRequest.newBuilder(),
                                "operation_status { operation_ids: '" + operation + "' }"),
                        GetStatusResponse.getDefaultInstance())
                .getOperationStatuses(0)
                .getState()
                .name()
                .replace("OPERATION_STATE_", "");
    }

    private static String after(ExecutePlanResponse response) {
        return "last_response_id: '" + response.getResponseId() + "'";
    }

    @Test
    void onlyAReattachableOperationEndsWithAMark() {
        ExecutePlanRequest.Builder request = client.operation(query("SELECT 1"));
        assertThat(all(client.execute(request))).last().matches(ExecutePlanResponse::hasResultComplete);

        List<ExecutePlanResponse> plain =
                all(client.execute(request.clearRequestOptions().clearOperationId()));
        assertThat(plain)
                .noneMatch(ExecutePlanResponse::hasResultComplete)
                .anyMatch(ExecutePlanResponse::hasArrowBatch);
        assertThatThrownBy(() -> all(client.reattach(plain.get(0).getOperationId(), "")))
                .hasMessageContaining("INVALID_CURSOR.NOT_REATTACHABLE");
    }

    @Test
    void pySparkGetsTheSchemaWithTheFirstBatch() {
        List<ExecutePlanResponse> responses =
                all(client.execute(client.operation(query("SELECT 1")).setClientType("_SPARK_CONNECT_PYTHON spark/4")));
        assertThat(responses).hasSize(2).first().matches(first -> first.hasSchema() && first.hasArrowBatch());
    }

    @Test
    void aBrokenConnectionLosesAndRepeatsNoRow() {
        ExecutePlanRequest.Builder request = client.operation(query("SELECT * FROM range(1000000)"));
        long rows = 0;
        ExecutePlanResponse last = null;
        while (last == null || !last.hasResultComplete()) {
            try (RawClient connection = new RawClient(server)) {
                connection.session = client.session;
                Iterator<ExecutePlanResponse> responses = last == null
                        ? connection.execute(request)
                        : connection.reattach(request.getOperationId(), after(last));
                for (int i = 0; i < 4 && responses.hasNext(); i++) {
                    last = responses.next();
                    if (last.hasArrowBatch()) {
                        assertThat(last.getArrowBatch().getStartOffset()).isEqualTo(rows);
                        rows += last.getArrowBatch().getRowCount();
                    }
                }
            }
        }
        assertThat(rows).isEqualTo(1_000_000);
    }

    @Test
    void releasedResponsesAreGone() {
        ExecutePlanRequest.Builder request = client.operation(query("SELECT 1"));
        String id = request.getOperationId();
        List<ExecutePlanResponse> responses = all(client.execute(request));
        assertThat(all(client.reattach(id, ""))).isEqualTo(responses);

        release(id, "release_until { response_id: '" + responses.get(0).getResponseId() + "' }");
        assertThat(all(client.reattach(id, after(responses.get(0))))).isEqualTo(responses.subList(1, responses.size()));
        assertThatThrownBy(() -> all(client.reattach(id, ""))).hasMessageContaining("POSITION_NOT_AVAILABLE");
        assertThatThrownBy(() -> all(client.reattach(id, "last_response_id: '" + UUID.randomUUID() + "'")))
                .hasMessageContaining("POSITION_NOT_FOUND");

        release(id, "release_all {}");
        release(id, "release_all {}");
        assertThatThrownBy(() -> all(client.reattach(id, ""))).hasMessageContaining("OPERATION_ABANDONED");
        assertThatThrownBy(() -> all(client.reattach(UUID.randomUUID().toString(), "")))
                .hasMessageContaining("INVALID_HANDLE.OPERATION_NOT_FOUND");
    }

    @Test
    void aSecondCallTakesOverFromTheFirst() {
        ExecutePlanRequest.Builder request = client.operation(query(ENDLESS));
        Iterator<ExecutePlanResponse> first = client.execute(request);
        awaitRunning(1);
        Iterator<ExecutePlanResponse> second = client.reattach(request.getOperationId(), "");
        assertThatThrownBy(first::hasNext)
                .hasMessageStartingWith("INTERNAL")
                .hasMessageContaining("INVALID_CURSOR.DISCONNECTED");

        release(request.getOperationId(), "release_all {}");
        assertThatThrownBy(second::hasNext).hasMessageContaining("OPERATION_CANCELED");
        awaitRunning(0);
    }

    @Test
    void aWriteThatIsSentAgainRunsOnce() {
        session.sql("CREATE TABLE t (a INT)");
        ExecutePlanRequest.Builder insert = client.operation(command("INSERT INTO t VALUES (1)"));
        assertThat(all(client.execute(insert))).isEqualTo(all(client.execute(insert)));
        assertThatThrownBy(() -> all(client.execute(insert.clone().setPlan(command("INSERT INTO t VALUES (2)")))))
                .hasMessageContaining("OPERATION_ALREADY_EXISTS");

        release(insert.getOperationId(), "release_all {}");
        assertThatThrownBy(() -> all(client.execute(insert))).hasMessageContaining("OPERATION_ABANDONED");
        releaseSession("");
        assertThatThrownBy(() -> all(client.execute(insert))).hasMessageContaining("SESSION_CLOSED");
        assertThat(session.table("t").count()).isOne();
    }

    @Test
    void aFailureIsRepeatedToWhoeverReattaches() {
        ExecutePlanRequest.Builder request = client.operation(query("SELECT * FROM nowhere"));
        assertThatThrownBy(() -> all(client.execute(request))).hasMessageContaining("42P01");
        assertThatThrownBy(() -> all(client.reattach(request.getOperationId(), "")))
                .hasMessageContaining("42P01");
        assertThat(state(request.getOperationId())).isEqualTo("FAILED");
    }

    @Test
    void interruptsByIdByTagAndAll() {
        List<ExecutePlanRequest.Builder> requests = List.of(
                client.operation(query(ENDLESS)),
                client.operation(query(ENDLESS)).addTags("report"),
                client.operation(query(PLENTY)));
        List<Iterator<ExecutePlanResponse>> calls =
                requests.stream().map(client::execute).toList();
        List<String> ids = requests.stream()
                .map(ExecutePlanRequest.Builder::getOperationId)
                .toList();
        awaitRunning(3);
        assertThat(state(ids.get(0))).isEqualTo("RUNNING");
        try (RawClient stranger = new RawClient(server)) {
            assertThat(interrupt(stranger, "interrupt_type: INTERRUPT_TYPE_ALL"))
                    .isEmpty();
        }

        assertThat(interrupt(client, "interrupt_type: INTERRUPT_TYPE_OPERATION_ID operation_id: '" + ids.get(0) + "'"))
                .containsExactly(ids.get(0));
        assertThat(interrupt(client, "interrupt_type: INTERRUPT_TYPE_TAG operation_tag: 'report'"))
                .containsExactly(ids.get(1));
        assertThat(interrupt(client, "interrupt_type: INTERRUPT_TYPE_ALL")).containsExactly(ids.get(2));

        awaitRunning(0);
        calls.forEach(call -> assertThatThrownBy(() -> all(call)).hasMessageContaining("OPERATION_CANCELED"));
        assertThat(state(ids.get(0))).isEqualTo("CANCELLED");
        assertThat(state(UUID.randomUUID().toString())).isEqualTo("UNKNOWN");
        assertThat(client.count("SELECT 1")).isOne();
        assertThatThrownBy(() -> interrupt(client, "interrupt_type: INTERRUPT_TYPE_TAG"))
                .hasMessageContaining("22023");
    }

    @Test
    void interruptsAnAnalysisThatRunsAQuery() {
        AnalyzePlanRequest.Builder request = client.request(AnalyzePlanRequest.newBuilder(), """
                schema { plan { root { aggregate {
                    input { range { end: 100000000000000 step: 1 } }
                    group_type: GROUP_TYPE_PIVOT
                    pivot { col { expression_string { expression: 'id % 2' } } }
                    aggregate_expressions { expression_string { expression: 'count(id)' } } } } } }""");
        CompletableFuture<?> analysis = CompletableFuture.runAsync(
                () -> client.call("AnalyzePlan", request, AnalyzePlanResponse.getDefaultInstance()));
        awaitRunning(1);
        await(
                "it has stopped",
                () -> interrupt(client, "interrupt_type: INTERRUPT_TYPE_ALL").isEmpty() && analysis.isDone());
        assertThatThrownBy(analysis::join).hasMessageContaining("cancelled");
    }

    @Test
    void anInterruptedWriteLeavesADatabaseWhole(@TempDir Path folder) {
        AtomicLong seen = new AtomicLong();
        try (Session database = Session.open(folder);
                ConnectServer own = serve(database);
                RawClient writer = new RawClient(own)) {
            database.udf().register("seen", (LongUnaryOperator) id -> seen.incrementAndGet());
            writer.run("CREATE TABLE t AS SELECT 1L AS id");
            String rows = "SELECT id FROM range(100000000000000) WHERE seen(id) % 1000 = 0";
            Plan.Builder save = Plan.newBuilder();
            save.getCommandBuilder()
                    .getWriteOperationBuilder()
                    .setInput(query(rows).getRoot())
                    .setMode(WriteOperation.SaveMode.SAVE_MODE_APPEND)
                    .getTableBuilder()
                    .setTableName("t")
                    .setSaveMethod(WriteOperation.SaveTable.TableSaveMethod.TABLE_SAVE_METHOD_INSERT_INTO);
            for (Plan write : List.of(command("INSERT INTO t " + rows), save.build())) {
                seen.set(0);
                Iterator<ExecutePlanResponse> call = writer.execute(writer.operation(write));
                await("it writes", () -> seen.get() > 100_000);
                assertThat(interrupt(writer, "interrupt_type: INTERRUPT_TYPE_ALL"))
                        .hasSize(1);
                assertThatThrownBy(() -> all(call)).hasMessageContaining("OPERATION_CANCELED");
                writer.run("INSERT INTO t VALUES (2)");
            }
        }
        try (Session reopened = Session.open(folder)) {
            assertThat(reopened.table("t").count()).isEqualTo(3);
        }
    }

    @Test
    void aSlowReaderHoldsItsQueryBack() {
        AtomicLong made = new AtomicLong();
        session.sql("SET threads = 1");
        session.udf().register("made", (LongUnaryOperator) id -> made.incrementAndGet());
        Iterator<ExecutePlanResponse> call =
                client.execute(client.operation(query("SELECT made(id) FROM range(100000000000000)")));
        await(
                "it waits for its reader",
                () -> made.get() > 0
                        && Thread.getAllStackTraces().entrySet().stream()
                                .anyMatch(thread -> thread.getKey().getState() == Thread.State.WAITING
                                        && List.of(thread.getValue()).toString().contains("Operation.send")));
        assertThat(made.get()).isLessThan(1_000_000);

        for (long read = 0; read < 1_000_000; ) {
            read += call.next().getArrowBatch().getRowCount();
        }
        assertThat(made.get()).isBetween(1_000_000L, 2_000_000L);
    }

    @Test
    void aCallEndsEarlyUnlessItsResponsesAreReleased() {
        ExecutePlanRequest.Builder request = client.operation(query(PLENTY));
        List<ExecutePlanResponse> unreleased = all(client.execute(request));
        long rows = RawClient.rows(unreleased.iterator());
        assertThat(rows * Long.BYTES).isBetween(15L << 20, 18L << 20);

        Iterator<ExecutePlanResponse> rest =
                client.reattach(request.getOperationId(), after(unreleased.get(unreleased.size() - 1)));
        for (long read = rows; read < rows * 5 / 2; ) {
            ExecutePlanResponse next = rest.next();
            assertThat(next.getArrowBatch().getStartOffset()).isEqualTo(read);
            read += next.getArrowBatch().getRowCount();
            release(request.getOperationId(), "release_until { response_id: '" + next.getResponseId() + "' }");
        }
    }

    @Test
    void aSessionsIdsTellWhenItIsGone() {
        String known =
                "client_observed_server_side_session_id: '" + client.touch("").getServerSideSessionId() + "'";
        client.touch(known);
        client.run("CREATE TEMP VIEW v AS SELECT 1");

        releaseSession("allow_reconnect: true");
        assertThatThrownBy(() -> all(client.reattach(UUID.randomUUID().toString(), "")))
                .hasMessageContaining("SESSION_NOT_FOUND");
        assertThatThrownBy(() -> all(client.reattach(UUID.randomUUID().toString(), known)))
                .hasMessageContaining("SESSION_CHANGED");
        assertThatThrownBy(() -> client.count("SELECT * FROM v")).hasMessageContaining("42P01");
        assertThatThrownBy(() -> client.touch(known)).hasMessageContaining("INVALID_HANDLE.SESSION_CHANGED");

        releaseSession("");
        releaseSession("");
        assertThatThrownBy(() -> client.touch("")).hasMessageContaining("INVALID_HANDLE.SESSION_CLOSED");
        client.session = "mine";
        assertThatThrownBy(() -> client.touch("")).hasMessageContaining("INVALID_HANDLE.FORMAT");
    }

    @Test
    void aCloneStartsAlikeAndGoesItsOwnWay() {
        client.run("CREATE TEMP VIEW v AS SELECT * FROM range(3)");
        client.run("SET threads = 7");
        CloneSessionResponse cloned = client.call(
                "CloneSession",
                client.request(CloneSessionRequest.newBuilder(), ""),
                CloneSessionResponse.getDefaultInstance());
        assertThatThrownBy(() -> client.call(
                        "CloneSession",
                        client.request(CloneSessionRequest.newBuilder(), "").setNewSessionId(cloned.getNewSessionId()),
                        cloned))
                .hasMessageContaining("ALREADY_EXISTS");
        client.run("DROP VIEW v");
        releaseSession("");

        client.session = cloned.getNewSessionId();
        assertThat(client.count("SELECT * FROM v")).isEqualTo(3);
        assertThat(client.touch("").getPairs(0).getValue()).isEqualTo("7");
        assertThat(client.touch("").getServerSideSessionId()).isEqualTo(cloned.getNewServerSideSessionId());
    }
}
