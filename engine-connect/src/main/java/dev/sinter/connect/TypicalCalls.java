package dev.sinter.connect;

import com.google.protobuf.Message;
import dev.sinter.connect.proto.AnalyzePlanRequest;
import dev.sinter.connect.proto.Command;
import dev.sinter.connect.proto.ConfigRequest;
import dev.sinter.connect.proto.ExecutePlanRequest;
import dev.sinter.connect.proto.Expression;
import dev.sinter.connect.proto.Plan;
import dev.sinter.connect.proto.Project;
import dev.sinter.connect.proto.ReattachOptions;
import dev.sinter.connect.proto.Relation;
import dev.sinter.connect.proto.ReleaseSessionRequest;
import dev.sinter.connect.proto.SQL;
import dev.sinter.connect.proto.ShowString;
import dev.sinter.connect.proto.SqlCommand;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientInterceptors;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.netty.NettyChannelBuilder;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.MetadataUtils;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.UUID;

/**
 * The calls of a small job, made on the server from its own process. The script {@code sinter} keeps the classes that they
 * load in an archive, from which later servers start sooner. They write files into the current folder.
 */
final class TypicalCalls {
    /** The word on the command line that asks for them. */
    static final String COMMAND = "rehearse";

    private static final List<String> STATEMENTS = List.of(
            "CREATE TABLE t AS SELECT id, id % 7 AS k, concat('n', id % 9) AS s, decimal(id) AS d FROM range(5000)",
            "COPY t TO 't.parquet'", "COPY t TO 't.csv'", "COPY t TO 't.json'", "SET codegen = strict");

    private static final String QUERY = """
            SELECT a.s, count(*), sum(b.d), avg(c.id) FROM 't.parquet' a JOIN 't.csv' b USING (id) JOIN 't.json' c USING (id)
            WHERE a.k IN (SELECT k FROM t WHERE s LIKE 'n%') GROUP BY a.s ORDER BY 2 LIMIT 5""";

    private final Channel channel;
    private final String session = UUID.randomUUID().toString();

    private TypicalCalls(Channel channel) {
        this.channel = channel;
    }

    static void make(ConnectServer server) {
        Metadata headers = new Metadata();
        headers.put(
                Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER),
                "Bearer " + server.url().replaceFirst(".*token=([^;]*).*", "$1"));
        ManagedChannel channel = NettyChannelBuilder.forAddress(
                        new InetSocketAddress(InetAddress.getLoopbackAddress(), server.port()))
                .proxyDetector(address -> null)
                .usePlaintext()
                .build();
        try {
            new TypicalCalls(ClientInterceptors.intercept(channel, MetadataUtils.newAttachHeadersInterceptor(headers)))
                    .make();
        } finally {
            channel.shutdownNow();
        }
    }

    private void make() {
        call(
                "Config",
                ConfigRequest.newBuilder()
                        .setSessionId(session)
                        .setOperation(ConfigRequest.Operation.newBuilder()
                                .setGet(ConfigRequest.Get.newBuilder().addKeys("spark.sql.session.timeZone"))));
        for (String statement : STATEMENTS) {
            execute(Plan.newBuilder()
                    .setCommand(Command.newBuilder()
                            .setSqlCommand(SqlCommand.newBuilder().setInput(sql(statement)))));
        }
        Expression.Builder length = Expression.newBuilder()
                .setUnresolvedFunction(Expression.UnresolvedFunction.newBuilder()
                        .setFunctionName("length")
                        .addArguments(Expression.newBuilder()
                                .setUnresolvedAttribute(Expression.UnresolvedAttribute.newBuilder()
                                        .setUnparsedIdentifier("s"))));
        Relation.Builder lengths = Relation.newBuilder()
                .setProject(Project.newBuilder().setInput(sql(QUERY)).addExpressions(length));
        call(
                "AnalyzePlan",
                AnalyzePlanRequest.newBuilder()
                        .setSessionId(session)
                        .setSchema(AnalyzePlanRequest.Schema.newBuilder()
                                .setPlan(Plan.newBuilder().setRoot(lengths))));
        execute(Plan.newBuilder().setRoot(sql(QUERY)));
        execute(Plan.newBuilder()
                .setRoot(Relation.newBuilder()
                        .setShowString(ShowString.newBuilder().setInput(lengths).setNumRows(1))));
        call("ReleaseSession", ReleaseSessionRequest.newBuilder().setSessionId(session));
    }

    private static Relation.Builder sql(String text) {
        return Relation.newBuilder().setSql(SQL.newBuilder().setQuery(text));
    }

    private void execute(Plan.Builder plan) {
        call(
                "ExecutePlan",
                ExecutePlanRequest.newBuilder()
                        .setSessionId(session)
                        .setPlan(plan)
                        .addRequestOptions(ExecutePlanRequest.RequestOption.newBuilder()
                                .setReattachOptions(ReattachOptions.newBuilder().setReattachable(true))));
    }

    /** On the wire, a call with one response is a stream like any other. */
    private void call(String name, Message.Builder request) {
        MethodDescriptor<InputStream, InputStream> method = MethodDescriptor.newBuilder(new Unparsed(), new Unparsed())
                .setType(MethodDescriptor.MethodType.SERVER_STREAMING)
                .setFullMethodName("spark.connect.SparkConnectService/" + name)
                .build();
        ClientCalls.blockingServerStreamingCall(
                        channel,
                        method,
                        CallOptions.DEFAULT,
                        request.build().toByteString().newInput())
                .forEachRemaining(response -> {});
    }

    private static final class Unparsed implements MethodDescriptor.Marshaller<InputStream> {
        @Override
        public InputStream stream(InputStream message) {
            return message;
        }

        @Override
        public InputStream parse(InputStream message) {
            return message;
        }
    }
}
