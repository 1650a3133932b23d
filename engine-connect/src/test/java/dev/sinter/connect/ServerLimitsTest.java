package dev.sinter.connect;

import static dev.sinter.connect.RawClient.ENDLESS;
import static dev.sinter.connect.RawClient.LONG;
import static dev.sinter.connect.RawClient.PLENTY;
import static dev.sinter.connect.RawClient.SHORT;
import static dev.sinter.connect.RawClient.all;
import static dev.sinter.connect.RawClient.await;
import static dev.sinter.connect.RawClient.limits;
import static dev.sinter.connect.RawClient.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import com.google.protobuf.ByteString;
import com.google.protobuf.BytesValue;
import dev.sinter.Session;
import dev.sinter.connect.proto.AnalyzePlanRequest;
import dev.sinter.connect.proto.AnalyzePlanResponse;
import dev.sinter.connect.proto.CompressionCodec;
import dev.sinter.connect.proto.ConfigResponse;
import dev.sinter.connect.proto.ExecutePlanRequest;
import dev.sinter.connect.proto.ExecutePlanResponse;
import dev.sinter.connect.proto.Filter;
import dev.sinter.connect.proto.Plan;
import dev.sinter.connect.proto.Relation;
import dev.sinter.connect.proto.ReleaseExecuteRequest;
import dev.sinter.connect.proto.ReleaseExecuteResponse;
import dev.sinter.connect.proto.ReleaseSessionRequest;
import dev.sinter.connect.proto.ReleaseSessionResponse;
import dev.sinter.connect.proto.SetOperation;
import dev.sinter.connect.service.Limits;
import dev.sinter.context.DeepStack;
import dev.sinter.memory.MemoryPool;
import io.grpc.StatusRuntimeException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What the server refuses, and what it takes back from clients that are idle or gone. */
class ServerLimitsTest {
    private final Session session = Session.create();
    private final List<RawClient> clients = new ArrayList<>();
    private ConnectServer server;

    private RawClient serve(Limits limits) {
        server = ConnectServer.builder(session).port(0).limits(limits).start();
        return connect();
    }

    private RawClient connect() {
        RawClient client = new RawClient(server);
        clients.add(client);
        return client;
    }

    @AfterEach
    void close() {
        clients.forEach(RawClient::close);
        server.close();
        session.close();
    }

    private void awaitRunning(int count) {
        await(count + " run", () -> server.service().runningOperations() == count);
    }

    private static Plan compressed(byte[] data) {
        Plan.Builder plan = Plan.newBuilder();
        plan.getCompressedOperationBuilder()
                .setData(ByteString.copyFrom(data))
                .setOpType(Plan.CompressedOperation.OpType.OP_TYPE_RELATION)
                .setCompressionCodec(CompressionCodec.COMPRESSION_CODEC_ZSTD);
        return plan.build();
    }

    private static byte[] padded(int spaces) {
        return query("SELECT 1" + " ".repeat(spaces)).getRoot().toByteArray();
    }

    @Test
    void messagesHaveASizeAndASyntax() {
        RawClient client = serve(limits(LONG, LONG, LONG));
        assertThatThrownBy(() -> client.count("SELECT 1" + " ".repeat(1 << 20)))
                .hasMessageStartingWith("RESOURCE_EXHAUSTED")
                .hasMessageContaining("1048576");
        BytesValue.Builder notText = BytesValue.newBuilder().setValue(ByteString.fromHex("ff"));
        assertThatThrownBy(() -> client.call("Config", notText, ConfigResponse.getDefaultInstance()))
                .hasMessageContaining("08P01");
        assertThat(client.count("SELECT 1")).isOne();
    }

    @Test
    void compressedPlansAreUnpackedWithinTheLimit() {
        RawClient client = serve(limits(LONG, LONG, LONG));
        try (ZstdCompressCtx unsized = new ZstdCompressCtx().setContentSize(false)) {
            for (byte[] data : List.of(Zstd.compress(padded(100_000)), unsized.compress(padded(100_000)))) {
                assertThat(RawClient.rows(client.execute(client.operation(compressed(data)))))
                        .isOne();
                AnalyzePlanRequest.Builder analysis = client.request(AnalyzePlanRequest.newBuilder(), "");
                analysis.getSchemaBuilder().setPlan(compressed(data));
                assertThat(client.call("AnalyzePlan", analysis, AnalyzePlanResponse.getDefaultInstance())
                                .getSchema()
                                .getSchema()
                                .getStruct()
                                .getFieldsCount())
                        .isOne();
            }
            for (byte[] data :
                    List.of(Zstd.compress(padded(2 << 20)), unsized.compress(padded(2 << 20)), new byte[9])) {
                assertThatThrownBy(() -> all(client.execute(client.operation(compressed(data)))))
                        .hasMessageContaining("CONNECT_INVALID_PLAN")
                        .hasMessageContaining("1048576");
            }
        }
    }

    @Test
    void longChainsRunAndEndlessOnesAreRefused() {
        RawClient client = serve(limits(LONG, LONG, LONG));
        Relation.Builder leaf = Relation.newBuilder();
        leaf.getRangeBuilder().setEnd(1).setStep(1);
        DeepStack.perform(() -> {
            Relation unions = leaf.build();
            for (int i = 1; i < 1000; i++) {
                unions = Relation.newBuilder()
                        .setSetOp(SetOperation.newBuilder()
                                .setSetOpType(SetOperation.SetOpType.SET_OP_TYPE_UNION)
                                .setIsAll(true)
                                .setLeftInput(unions)
                                .setRightInput(leaf))
                        .build();
            }
            assertThat(RawClient.rows(client.execute(
                            client.operation(Plan.newBuilder().setRoot(unions).build()))))
                    .isEqualTo(1000);

            Relation filters = leaf.build();
            for (int i = 0; i < 13_000; i++) {
                filters = Relation.newBuilder()
                        .setFilter(Filter.newBuilder().setInput(filters))
                        .build();
            }
            Plan tooDeep = compressed(Zstd.compress(filters.toByteArray()));
            assertThatThrownBy(() -> all(client.execute(client.operation(tooDeep))))
                    .hasMessageContaining("54001")
                    .hasMessageContaining("25000");
        });
    }

    @Test
    void runningOperationsAndBusySessionsAreLimited() {
        RawClient first = serve(new Limits(1 << 20, 5, 4, 256 << 20, LONG, LONG, LONG, LONG));
        first.execute(first.operation(query(PLENTY)));
        awaitRunning(1);
        assertThatThrownBy(() -> first.count("SELECT 1")).hasMessageContaining("A session runs at most 1");
        for (int i = 0; i < 3; i++) {
            RawClient other = connect();
            other.execute(other.operation(query(PLENTY)));
        }
        awaitRunning(4);
        assertThatThrownBy(() -> connect().count("SELECT 1")).hasMessageContaining("The server runs at most 4");
    }

    @Test
    void aSessionAtWorkNeverMakesRoom() {
        RawClient busy = serve(new Limits(1 << 20, 1, 4, 256 << 20, LONG, LONG, LONG, LONG));
        busy.execute(busy.operation(query(PLENTY)));
        awaitRunning(1);
        assertThatThrownBy(() -> connect().touch("")).hasMessageContaining("53300");
    }

    @Test
    void sessionsThatAreLeftBehindLockNobodyOut() {
        RawClient notebook = serve(limits(LONG, LONG, LONG));
        notebook.run("CREATE TEMP VIEW v AS SELECT 1");
        RawClient suite = connect();
        String first = suite.session;
        for (int i = 0; i < 200; i++) {
            suite.touch("");
            suite.session = UUID.randomUUID().toString();
            if (i % 5 == 0) {
                notebook.touch("");
            }
        }
        assertThat(server.service().openSessions()).isEqualTo(20);
        assertThat(notebook.count("SELECT * FROM v")).isOne();
        suite.session = first;
        assertThatThrownBy(() -> suite.touch(""))
                .hasMessageContaining("SESSION_CLOSED")
                .hasMessageContaining("limit of sessions");
    }

    @Test
    void aClientThatMakesManySessionsDisplacesItsOwn() {
        RawClient suite = serve(limits(LONG, LONG, LONG));
        suite.touch("");
        RawClient other = connect();
        other.touch("");
        for (int i = 0; i < 25; i++) {
            suite.session = UUID.randomUUID().toString();
            suite.touch("");
        }
        assertThat(other.count("SELECT 1")).isOne();
    }

    @Test
    void aDetachedOperationStopsAndIsNotRunAgain() {
        RawClient lost = serve(limits(SHORT, LONG, LONG));
        ExecutePlanRequest.Builder request = lost.operation(query(ENDLESS));
        lost.execute(request);
        awaitRunning(1);
        lost.close();
        awaitRunning(0);

        RawClient back = connect();
        back.session = lost.session;
        assertThatThrownBy(() -> all(back.reattach(request.getOperationId(), "")))
                .hasMessageContaining("OPERATION_ABANDONED");
        assertThatThrownBy(() -> all(back.execute(request))).hasMessageContaining("OPERATION_ABANDONED");
    }

    @Test
    void anOperationOutlastsItsCallsDeadlineWhileItsClientIsConnected() {
        RawClient slow = serve(limits(SHORT, LONG, LONG));
        slow.touch("");
        slow.deadline = Duration.ofMillis(500);
        ExecutePlanRequest.Builder request = slow.operation(query(PLENTY));
        Iterator<ExecutePlanResponse> expiring = slow.execute(request);
        awaitRunning(1);
        RawClient lost = connect();
        lost.execute(lost.operation(query(PLENTY)));
        awaitRunning(2);
        LockSupport.parkNanos(slow.deadline.toNanos());
        assertThatThrownBy(() -> all(expiring)).hasMessageStartingWith("DEADLINE_EXCEEDED");
        lost.close();
        awaitRunning(1);

        slow.deadline = LONG;
        assertThat(slow.reattach(request.getOperationId(), "").next().hasSchema())
                .isTrue();
        slow.close();
        awaitRunning(0);
    }

    @Test
    void aSlowReaderThatHangsUpAnUnusedConnectionKeepsItsQueryAndItsSession() {
        Duration quiet = SHORT.multipliedBy(2);
        RawClient reader = serve(new Limits(1 << 20, 5, 32, 256 << 20, SHORT, SHORT, quiet, LONG));
        reader.run("CREATE TEMP VIEW v AS SELECT 1");
        ExecutePlanRequest.Builder request = reader.operation(query(PLENTY));
        // The call ends once it is far ahead of what has been released.
        List<ExecutePlanResponse> ahead = all(reader.execute(request));
        LockSupport.parkNanos(quiet.multipliedBy(2).toNanos());
        reader.close();
        awaitSweeps(2);

        RawClient back = connect();
        back.session = reader.session;
        String position = "last_response_id: '" + ahead.get(ahead.size() - 1).getResponseId() + "'";
        assertThat(back.reattach(request.getOperationId(), position).next().hasArrowBatch())
                .isTrue();
        assertThat(back.count("SELECT * FROM v")).isOne();
    }

    @Test
    void aReaderThatGoesOnAfterItsConnectionBrokeKeepsItsQuery() {
        Duration detached = Duration.ofSeconds(1);
        RawClient reader = serve(limits(detached, detached, LONG));
        RawClient back = connect();
        back.touch("");
        ExecutePlanRequest.Builder request = reader.operation(query(PLENTY));
        String first = reader.execute(request).next().getResponseId();
        reader.close();
        back.session = reader.session;
        String release =
                "operation_id: '" + request.getOperationId() + "' release_until { response_id: '" + first + "' }";
        for (int i = 0; i < 3; i++) {
            LockSupport.parkNanos(SHORT.toNanos());
            back.call(
                    "ReleaseExecute",
                    back.request(ReleaseExecuteRequest.newBuilder(), release),
                    ReleaseExecuteResponse.getDefaultInstance());
        }
        awaitSweeps(3);
        assertThat(back.reattach(request.getOperationId(), "last_response_id: '" + first + "'")
                        .next()
                        .hasArrowBatch())
                .isTrue();
    }

    /** Waits until a client that goes now has lost its session, and so would have any that went earlier. */
    private void awaitSweeps(int sessionsWithIt) {
        RawClient lost = connect();
        lost.touch("");
        assertThat(server.service().openSessions()).isEqualTo(sessionsWithIt);
        lost.close();
        await("it has gone", () -> server.service().openSessions() < sessionsWithIt);
    }

    @Test
    void largeRequestsThatComeTogetherRunOnceOrAreToldToComeAgain() throws Exception {
        session.sql("CREATE TABLE t (a INT)");
        serve(new Limits(8 << 20, 20, 32, 256 << 20, LONG, LONG, LONG, LONG));
        List<Callable<Boolean>> work = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            RawClient client = connect();
            client.touch("");
            ExecutePlanRequest.Builder insert = client.operation(RawClient.command("INSERT INTO t VALUES (1)"))
                    .setClientType(" ".repeat(7 << 20));
            work.add(() -> {
                try {
                    return !all(client.execute(insert)).isEmpty();
                } catch (StatusRuntimeException e) {
                    assertThat(e).hasMessageStartingWith("UNAVAILABLE").hasMessageContaining("large requests");
                    return false;
                }
            });
        }
        ExecutorService threads = Executors.newCachedThreadPool();
        List<Future<Boolean>> outcomes = threads.invokeAll(work);
        threads.shutdown();
        for (int i = 0; i < work.size(); i++) {
            assertThat(outcomes.get(i).get() || work.get(i).call()).isTrue();
        }
        assertThat(session.table("t").count()).isEqualTo(work.size());
    }

    @Test
    void whatViewsAndFunctionsKeepOfTheirRequestsCountsAsMemory() {
        RawClient client = serve(limits(LONG, LONG, LONG));
        ByteString large = ByteString.copyFrom(new byte[500_000]);
        Plan.Builder view = Plan.newBuilder();
        view.getCommandBuilder()
                .getCreateDataframeViewBuilder()
                .setName("v")
                .getInputBuilder()
                .getProjectBuilder()
                .setInput(query("SELECT 1").getRoot())
                .addExpressionsBuilder()
                .getAliasBuilder()
                .addName("a")
                .getExprBuilder()
                .getLiteralBuilder()
                .setBinary(large);
        Plan.Builder function = Plan.newBuilder();
        function.getCommandBuilder()
                .getRegisterFunctionBuilder()
                .setFunctionName("f")
                .getPythonUdfBuilder()
                .setEvalType(100)
                .setCommand(large)
                .getOutputTypeBuilder()
                .getStringBuilder();
        long before = storedOnceCollected();
        all(client.execute(client.operation(view.build()).clearRequestOptions()));
        all(client.execute(client.operation(function.build()).clearRequestOptions()));
        assertThat(storedOnceCollected() - before).isGreaterThanOrEqualTo(2L * large.size());
        server.close();
        await("the memory is back", () -> storedOnceCollected() - before < large.size());
    }

    private static long storedOnceCollected() {
        System.gc();
        LockSupport.parkNanos(SHORT.toNanos());
        return MemoryPool.process().stored();
    }

    @Test
    void aWriteThatTheEndOfItsSessionMeetsSaysWhetherItWasMade() throws Exception {
        session.sql("CREATE TABLE t (a INT)");
        serve(limits(LONG, LONG, LONG));
        ExecutorService threads = Executors.newCachedThreadPool();
        long made = 0;
        for (int i = 0; i < 20; i++) {
            RawClient client = connect();
            long before = made;
            Future<Long> inserts = threads.submit(() -> {
                for (long count = 0; ; count++) {
                    try {
                        client.run("INSERT INTO t VALUES (1)");
                    } catch (StatusRuntimeException closed) {
                        return count;
                    }
                }
            });
            await("it writes", () -> session.table("t").count() > before);
            client.call(
                    "ReleaseSession",
                    client.request(ReleaseSessionRequest.newBuilder(), ""),
                    ReleaseSessionResponse.getDefaultInstance());
            made += inserts.get();
            awaitRunning(0);
            assertThat(session.table("t").count()).isEqualTo(made);
        }
        threads.shutdown();
    }

    @Test
    void anErrorCannotSteerTheClientsTerminal() {
        RawClient client = serve(limits(LONG, LONG, LONG));
        assertThatThrownBy(() -> client.count("SELECT raise_error(concat('a', chr(27), '[2J'))"))
                .hasMessageContaining("a\\u001b[2J");
    }

    @Test
    void anOperationThatCannotBeReattachedStopsWithItsCall() {
        RawClient client = serve(limits(LONG, LONG, LONG));
        client.execute(client.operation(query(ENDLESS)).clearRequestOptions());
        awaitRunning(1);
        client.close();
        awaitRunning(0);
    }

    @Test
    void anIdleClientLosesItsUnreadResultAndThenItsSession() {
        RawClient client = serve(limits(SHORT, LONG, Duration.ofMillis(300)));
        Iterator<ExecutePlanResponse> unread = client.execute(client.operation(query(PLENTY)));
        assertThat(unread.next().hasSchema()).isTrue();
        await("it has expired", () -> server.service().openSessions() == 0);
        assertThatThrownBy(() -> all(unread)).hasMessageContaining("was not read");
        assertThatThrownBy(() -> client.touch(""))
                .hasMessageContaining("SESSION_CLOSED")
                .hasMessageContaining("idle");
    }

    @Test
    void unreadResultsHaveALimit() {
        RawClient client = serve(new Limits(1 << 20, 5, 32, 100_000, SHORT, LONG, LONG, LONG));
        Iterator<ExecutePlanResponse> unread = client.execute(client.operation(query(PLENTY)));
        assertThat(unread.next().hasSchema()).isTrue();
        awaitRunning(0);
        assertThatThrownBy(() -> all(unread)).hasMessageContaining("limit of 100000 bytes");
    }

    @Test
    void sixteenClientsOfWhichHalfVanishLeaveNothingBehind() throws Exception {
        MemoryPool pool = MemoryPool.process();
        session.sql("CREATE TABLE t (a BIGINT)");
        long reserved = pool.stored() + pool.working();
        server = ConnectServer.builder(session)
                .port(0)
                .limits(limits(SHORT, SHORT, LONG))
                .start();
        List<Callable<Long>> work = IntStream.range(0, 16)
                .<Callable<Long>>mapToObj(i -> () -> {
                    try (RawClient client = new RawClient(server)) {
                        client.run("CACHE TABLE mine AS SELECT * FROM range(" + (20_000 + i) + ")");
                        client.run("BEGIN");
                        client.run("INSERT INTO t SELECT * FROM mine");
                        if (i % 4 == 1) {
                            client.execute(client.operation(query(PLENTY))).next();
                        } else if (i % 4 == 3) {
                            client.execute(client.operation(query(ENDLESS)));
                        }
                        return client.count("SELECT * FROM t") - i;
                    }
                })
                .toList();
        ExecutorService threads = Executors.newCachedThreadPool();
        for (Future<Long> rows : threads.invokeAll(work)) {
            assertThat(rows.get()).isEqualTo(20_000);
        }
        threads.shutdown();

        await("the sessions are gone", () -> server.service().openSessions() == 0);
        awaitRunning(0);
        await("the memory is back", () -> pool.stored() + pool.working() <= reserved);
        await(
                "no thread is at work",
                () -> Thread.getAllStackTraces().values().stream()
                        .noneMatch(stack -> List.of(stack).toString().contains("Answers.")));
        assertThat(session.table("t").count()).isZero();
    }
}
