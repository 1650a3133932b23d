package dev.sinter.connect.service;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.Message;
import com.google.protobuf.Parser;
import dev.sinter.Session;
import dev.sinter.connect.client.ClientSession;
import dev.sinter.connect.error.ClientErrors;
import dev.sinter.connect.proto.AnalyzePlanRequest;
import dev.sinter.connect.proto.ConfigRequest;
import dev.sinter.connect.proto.ConfigResponse;
import dev.sinter.connect.proto.ExecutePlanRequest;
import dev.sinter.connect.proto.ExecutePlanResponse;
import dev.sinter.connect.proto.ReleaseExecuteRequest;
import dev.sinter.connect.proto.ReleaseExecuteResponse;
import dev.sinter.connect.proto.ReleaseSessionRequest;
import dev.sinter.connect.proto.ReleaseSessionResponse;
import dev.sinter.connect.request.Analyses;
import dev.sinter.connect.request.Configuration;
import dev.sinter.connect.request.Executions;
import dev.sinter.context.Cancellation;
import io.grpc.MethodDescriptor;
import io.grpc.ServerServiceDefinition;
import io.grpc.stub.ServerCalls;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** The calls of Spark Connect. */
public final class ConnectService {
    private final Session parent;
    private final Map<String, ClientSession> sessions = new ConcurrentHashMap<>();
    private final ServerServiceDefinition.Builder calls =
            ServerServiceDefinition.builder("spark.connect.SparkConnectService");

    public ConnectService(Session parent) {
        this.parent = parent;
    }

    private ClientSession client(String id) {
        return sessions.computeIfAbsent(id, key -> new ClientSession(parent));
    }

    public ServerServiceDefinition definition() {
        add("ExecutePlan", ExecutePlanRequest.parser(), (request, out) -> {
            Consumer<ExecutePlanResponse.Builder> send =
                    response -> out.accept(response.setSessionId(request.getSessionId())
                            .setOperationId(request.getOperationId())
                            .setResponseId(UUID.randomUUID().toString())
                            .build());
            Executions.run(client(request.getSessionId()), request, new Cancellation(), send::accept);
            send.accept(ExecutePlanResponse.newBuilder()
                    .setResultComplete(ExecutePlanResponse.ResultComplete.getDefaultInstance()));
        });
        add(
                "AnalyzePlan",
                AnalyzePlanRequest.parser(),
                (request, out) ->
                        out.accept(Analyses.answer(client(request.getSessionId()), request, new Cancellation())
                                .setSessionId(request.getSessionId())
                                .build()));
        add(
                "Config",
                ConfigRequest.parser(),
                (request, out) ->
                        out.accept(Configuration.answer(client(request.getSessionId()), request.getOperation())
                                .setSessionId(request.getSessionId())
                                .build()));
        add(
                "ReleaseExecute",
                ReleaseExecuteRequest.parser(),
                (request, out) -> out.accept(ReleaseExecuteResponse.newBuilder()
                        .setSessionId(request.getSessionId())
                        .build()));
        add("ReleaseSession", ReleaseSessionRequest.parser(), (request, out) -> {
            ClientSession released = sessions.remove(request.getSessionId());
            if (released != null) {
                released.close();
            }
            out.accept(ReleaseSessionResponse.newBuilder()
                    .setSessionId(request.getSessionId())
                    .build());
        });
        return calls.build();
    }

    private <Q extends Message> void add(String name, Parser<Q> parser, BiConsumer<Q, Consumer<Message>> answer) {
        calls.addMethod(
                MethodDescriptor.<Q, Message>newBuilder(marshaller(parser), marshaller(ConfigResponse.parser()))
                        .setType(MethodDescriptor.MethodType.SERVER_STREAMING)
                        .setFullMethodName("spark.connect.SparkConnectService/" + name)
                        .build(),
                ServerCalls.asyncServerStreamingCall((request, out) -> {
                    try {
                        answer.accept(request, out::onNext);
                        out.onCompleted();
                    } catch (RuntimeException | Error e) {
                        out.onError(ClientErrors.status(e));
                    }
                }));
    }

    private static <M extends Message> MethodDescriptor.Marshaller<M> marshaller(Parser<? extends M> parser) {
        return new MethodDescriptor.Marshaller<>() {
            @Override
            public InputStream stream(M message) {
                return message.toByteString().newInput();
            }

            @Override
            public M parse(InputStream bytes) {
                try {
                    CodedInputStream in = CodedInputStream.newInstance(bytes);
                    in.setRecursionLimit(10_000);
                    return parser.parseFrom(in);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        };
    }
}
