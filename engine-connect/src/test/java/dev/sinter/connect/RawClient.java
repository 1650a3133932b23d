package dev.sinter.connect;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Message;
import com.google.protobuf.TextFormat;
import com.google.protobuf.UnsafeByteOperations;
import dev.sinter.connect.proto.ConfigRequest;
import dev.sinter.connect.proto.ConfigResponse;
import dev.sinter.connect.proto.ExecutePlanRequest;
import dev.sinter.connect.proto.ExecutePlanResponse;
import dev.sinter.connect.proto.Plan;
import dev.sinter.connect.proto.ReattachExecuteRequest;
import dev.sinter.connect.service.Limits;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptors;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.netty.NettyChannelBuilder;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.MetadataUtils;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** One session on a connection of its own, which sends messages as they are and never retries. */
final class RawClient implements AutoCloseable {
    /** It gives no row for as long as any test lasts. */
    static final String ENDLESS = "SELECT max(xxhash64(id)) FROM range(100000000000000)";

    /** It gives more rows than any test reads. */
    static final String PLENTY = "SELECT id FROM range(100000000000000)";

    static final Duration LONG = Duration.ofMinutes(10);
    static final Duration SHORT = Duration.ofMillis(100);

    String session = UUID.randomUUID().toString();
    Duration deadline = Duration.ofMinutes(2);

    private final ManagedChannel socket;
    private final Channel channel;

    RawClient(ConnectServer server) {
        this(at("127.0.0.1", server).usePlaintext(), "authorization", "Bearer " + token(server));
    }

    RawClient(NettyChannelBuilder builder, String header, String value) {
        Metadata headers = new Metadata();
        headers.put(Metadata.Key.of(header, Metadata.ASCII_STRING_MARSHALLER), value);
        socket = builder.flowControlWindow(1 << 16)
                .maxInboundMessageSize(64 << 20)
                .build();
        channel = ClientInterceptors.intercept(socket, MetadataUtils.newAttachHeadersInterceptor(headers));
    }

    static NettyChannelBuilder at(String loopback, ConnectServer server) {
        return NettyChannelBuilder.forAddress(new InetSocketAddress(loopback, server.port()));
    }

    static String token(ConnectServer server) {
        return server.url().substring(server.url().indexOf("token=") + "token=".length());
    }

    /** Small limits, under which nothing expires but after the given times. */
    static Limits limits(Duration detached, Duration vanished, Duration idle) {
        return new Limits(1 << 20, 20, 32, 256 << 20, detached, vanished, LONG, idle);
    }

    static void await(String what, BooleanSupplier condition) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(60);
        while (!condition.getAsBoolean()) {
            assertThat(deadline - System.nanoTime())
                    .as("time left until %s", what)
                    .isPositive();
            LockSupport.parkNanos(2_000_000);
        }
    }

    /** A request of this session, with more fields in protobuf's text format. */
    <B extends Message.Builder> B request(B builder, String fields) {
        try {
            TextFormat.merge("session_id: '" + session + "' " + fields, builder);
            return builder;
        } catch (TextFormat.ParseException e) {
            throw new IllegalArgumentException(e);
        }
    }

    static Plan query(String sql) {
        Plan.Builder plan = Plan.newBuilder();
        plan.getRootBuilder().getSqlBuilder().setQuery(sql);
        return plan.build();
    }

    static Plan command(String sql) {
        Plan.Builder plan = Plan.newBuilder();
        plan.getCommandBuilder().getSqlCommandBuilder().setInput(query(sql).getRoot());
        return plan.build();
    }

    /** A reattachable operation. */
    ExecutePlanRequest.Builder operation(Plan plan) {
        return request(ExecutePlanRequest.newBuilder(), "request_options { reattach_options { reattachable: true } }")
                .setOperationId(UUID.randomUUID().toString())
                .setPlan(plan);
    }

    Iterator<ExecutePlanResponse> execute(ExecutePlanRequest.Builder request) {
        return ClientCalls.blockingServerStreamingCall(
                open("ExecutePlan", ExecutePlanResponse.getDefaultInstance()), request.build());
    }

    Iterator<ExecutePlanResponse> reattach(String operation, String fields) {
        return ClientCalls.blockingServerStreamingCall(
                open("ReattachExecute", ExecutePlanResponse.getDefaultInstance()),
                request(ReattachExecuteRequest.newBuilder(), fields)
                        .setOperationId(operation)
                        .build());
    }

    static List<ExecutePlanResponse> all(Iterator<ExecutePlanResponse> responses) {
        List<ExecutePlanResponse> all = new ArrayList<>();
        responses.forEachRemaining(all::add);
        return all;
    }

    void run(String sql) {
        all(execute(operation(command(sql))));
    }

    /** How many rows a query gives. */
    long count(String sql) {
        return rows(execute(operation(query(sql))));
    }

    static long rows(Iterator<ExecutePlanResponse> responses) {
        long rows = 0;
        while (responses.hasNext()) {
            rows += responses.next().getArrowBatch().getRowCount();
        }
        return rows;
    }

    /** The cheapest call that starts the session. */
    ConfigResponse touch(String fields) {
        return call(
                "Config",
                request(ConfigRequest.newBuilder(), "operation { get { keys: 'threads' } } " + fields),
                ConfigResponse.getDefaultInstance());
    }

    <R extends Message> R call(String method, Message.Builder request, R kind) {
        return ClientCalls.blockingUnaryCall(open(method, kind), request.build());
    }

    <R extends Message> ClientCall<Message, R> open(String method, R kind) {
        return channel.newCall(
                MethodDescriptor.newBuilder(marshaller((Message) kind), marshaller(kind))
                        .setType(MethodDescriptor.MethodType.BIDI_STREAMING)
                        .setFullMethodName("spark.connect.SparkConnectService/" + method)
                        .build(),
                CallOptions.DEFAULT.withDeadlineAfter(deadline.toMillis(), TimeUnit.MILLISECONDS));
    }

    private static <M extends Message> MethodDescriptor.Marshaller<M> marshaller(M kind) {
        return new MethodDescriptor.Marshaller<>() {
            @Override
            public InputStream stream(M message) {
                return message.toByteString().newInput();
            }

            @Override
            @SuppressWarnings("unchecked") // A message's parser makes its own kind.
            public M parse(InputStream bytes) {
                try {
                    return (M) kind.getParserForType().parseFrom(UnsafeByteOperations.unsafeWrap(bytes.readAllBytes()));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        };
    }

    /** Drops the connection without a word, as a killed process does. */
    @Override
    public void close() {
        socket.shutdownNow();
    }
}
