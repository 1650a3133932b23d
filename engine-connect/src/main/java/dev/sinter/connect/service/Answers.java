package dev.sinter.connect.service;

import com.google.protobuf.MessageLite;
import dev.sinter.SinterException;
import dev.sinter.connect.error.ClientErrors;
import dev.sinter.connect.proto.AnalyzePlanRequest;
import dev.sinter.connect.proto.ArtifactStatusesRequest;
import dev.sinter.connect.proto.ArtifactStatusesResponse;
import dev.sinter.connect.proto.CloneSessionRequest;
import dev.sinter.connect.proto.CloneSessionResponse;
import dev.sinter.connect.proto.ConfigRequest;
import dev.sinter.connect.proto.ExecutePlanRequest;
import dev.sinter.connect.proto.FetchErrorDetailsRequest;
import dev.sinter.connect.proto.GetStatusRequest;
import dev.sinter.connect.proto.GetStatusResponse;
import dev.sinter.connect.proto.InterruptRequest;
import dev.sinter.connect.proto.InterruptResponse;
import dev.sinter.connect.proto.ReattachExecuteRequest;
import dev.sinter.connect.proto.ReleaseExecuteRequest;
import dev.sinter.connect.proto.ReleaseExecuteResponse;
import dev.sinter.connect.proto.ReleaseSessionRequest;
import dev.sinter.connect.proto.ReleaseSessionResponse;
import dev.sinter.connect.request.Analyses;
import dev.sinter.connect.request.Configuration;
import dev.sinter.connect.request.Executions;
import dev.sinter.connect.service.Sessions.SessionKey;
import dev.sinter.context.Cancellation;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;

/** Answers each kind of call that has one request. What a method throws, its caller sends to the client. */
final class Answers {
    private final Sessions sessions;
    private final UnreadBytes unread;
    private final ClientErrors errors;

    Answers(Sessions sessions, UnreadBytes unread, ClientErrors errors) {
        this.errors = errors;
        this.sessions = sessions;
        this.unread = unread;
    }

    /** The thread that read the request runs the operation too, which spares a small query a hand-off. */
    void execute(ServedCall call, Request bytes) {
        ExecutePlanRequest request = bytes.read(ExecutePlanRequest.parser());
        SessionKey key = SessionKey.of(request.getUserContext(), request.getSessionId());
        ServedSession session =
                sessions.enter(key, request.getClientObservedServerSideSessionId(), call.connection(), true);
        try {
            ServedOperation operation = new ServedOperation(request, bytes.checksum(), session.serverId(), unread);
            ServedOperation earlier = session.add(operation);
            if (earlier != null) {
                earlier.attach(call, null);
                return;
            }
            operation.attach(call, null);
            try {
                session.run(operation.cancellation(), () -> {
                    // Closing a result cancels its query, which must not look like stopping the operation.
                    Cancellation query = new Cancellation();
                    query.belongTo(operation.cancellation());
                    ExecutePlanRequest plain = request.toBuilder()
                            .setPlan(bytes.unpacked(request.getPlan()))
                            .build();
                    Executions.run(session.client(), plain, query, operation);
                    return operation;
                });
                operation.succeed();
            } catch (Throwable e) {
                operation.fail(e);
            }
        } finally {
            session.leave();
        }
    }

    void reattach(ServedCall call, Request bytes) {
        ReattachExecuteRequest request = bytes.read(ReattachExecuteRequest.parser());
        SessionKey key = SessionKey.of(request.getUserContext(), request.getSessionId());
        ServedSession session =
                sessions.enter(key, request.getClientObservedServerSideSessionId(), call.connection(), false);
        try {
            ServedOperation operation =
                    session.operations().get(Handles.parse(request.getOperationId(), "an operation"));
            checkReattachable(operation);
            operation.attach(call, request.hasLastResponseId() ? request.getLastResponseId() : null);
        } finally {
            session.leave();
        }
    }

    private static void checkReattachable(ServedOperation operation) {
        if (!operation.isReattachable()) {
            throw Handles.invalidCursor("NOT_REATTACHABLE", "The operation was not started as a reattachable one");
        }
    }

    /** Clients send these in the background, so one may well come after its operation or session has ended. */
    void releaseExecute(ServedCall call, Request bytes) {
        ReleaseExecuteRequest request = bytes.read(ReleaseExecuteRequest.parser());
        ReleaseExecuteResponse.Builder response =
                ReleaseExecuteResponse.newBuilder().setSessionId(request.getSessionId());
        ServedSession session = sessions.find(SessionKey.of(request.getUserContext(), request.getSessionId()));
        if (session != null) {
            session.enter(call.connection());
            session.leave();
            response.setServerSideSessionId(session.serverId());
            UUID id = Handles.parse(request.getOperationId(), "an operation");
            ServedOperation operation = session.operations().find(id);
            if (operation != null) {
                checkReattachable(operation);
                response.setOperationId(request.getOperationId());
            }
            if (request.hasReleaseAll()) {
                session.operations().release(id);
            } else if (!request.hasReleaseUntil()) {
                throw SinterException.unsupported("a release that names neither all responses nor the last one");
            } else if (operation != null) {
                operation.releaseUntil(request.getReleaseUntil().getResponseId(), call.connection());
            }
        }
        call.answer(response.build());
    }

    void analyze(ServedCall call, Request bytes) {
        AnalyzePlanRequest request = bytes.read(AnalyzePlanRequest.parser());
        Cancellation stop = new Cancellation();
        call.watch(() -> {
            if (call.isCancelled()) {
                stop.cancel();
            }
        });
        Cancellation analysis = new Cancellation();
        analysis.belongTo(stop);
        SessionKey key = SessionKey.of(request.getUserContext(), request.getSessionId());
        answer(
                call,
                key,
                request.getClientObservedServerSideSessionId(),
                session -> session.analyze(
                                stop, () -> Analyses.answer(session.client(), bytes.unpacked(request), analysis))
                        .setSessionId(request.getSessionId())
                        .setServerSideSessionId(session.serverId())
                        .build());
    }

    void configure(ServedCall call, Request bytes) {
        ConfigRequest request = bytes.read(ConfigRequest.parser());
        SessionKey key = SessionKey.of(request.getUserContext(), request.getSessionId());
        answer(
                call,
                key,
                request.getClientObservedServerSideSessionId(),
                session -> session.client()
                        .state()
                        .within(
                                new Cancellation(),
                                () -> Configuration.answer(session.client(), request.getOperation()))
                        .setSessionId(request.getSessionId())
                        .setServerSideSessionId(session.serverId())
                        .build());
    }

    void interrupt(ServedCall call, Request bytes) {
        InterruptRequest request = bytes.read(InterruptRequest.parser());
        Predicate<ServedOperation> which = chosenBy(request);
        SessionKey key = SessionKey.of(request.getUserContext(), request.getSessionId());
        answer(call, key, request.getClientObservedServerSideSessionId(), session -> {
            if (request.getInterruptType() == InterruptRequest.InterruptType.INTERRUPT_TYPE_ALL) {
                session.interruptAnalyses();
            }
            return InterruptResponse.newBuilder()
                    .setSessionId(request.getSessionId())
                    .setServerSideSessionId(session.serverId())
                    .addAllInterruptedIds(session.operations().interrupt(which))
                    .build();
        });
    }

    private static Predicate<ServedOperation> chosenBy(InterruptRequest request) {
        InterruptRequest.InterruptType type = request.getInterruptType();
        if (type == InterruptRequest.InterruptType.INTERRUPT_TYPE_ALL) {
            return operation -> true;
        }
        if (type == InterruptRequest.InterruptType.INTERRUPT_TYPE_TAG && request.hasOperationTag()) {
            return operation -> operation.hasTag(request.getOperationTag());
        }
        if (type == InterruptRequest.InterruptType.INTERRUPT_TYPE_OPERATION_ID && request.hasOperationId()) {
            return operation -> operation.idText().equalsIgnoreCase(request.getOperationId());
        }
        throw new SinterException("22023", "An interruption must name all operations, a tag, or an operation's id");
    }

    void status(ServedCall call, Request bytes) {
        GetStatusRequest request = bytes.read(GetStatusRequest.parser());
        SessionKey key = SessionKey.of(request.getUserContext(), request.getSessionId());
        answer(call, key, request.getClientObservedServerSideSessionId(), session -> {
            GetStatusResponse.Builder response = GetStatusResponse.newBuilder()
                    .setSessionId(request.getSessionId())
                    .setServerSideSessionId(session.serverId());
            if (request.hasOperationStatus()) {
                response.addAllOperationStatuses(session.operations()
                        .statuses(request.getOperationStatus().getOperationIdsList()));
            }
            return response.build();
        });
    }

    void artifactStatus(ServedCall call, Request bytes) {
        ArtifactStatusesRequest request = bytes.read(ArtifactStatusesRequest.parser());
        SessionKey key = SessionKey.of(request.getUserContext(), request.getSessionId());
        answer(call, key, request.getClientObservedServerSideSessionId(), session -> {
            ArtifactStatusesResponse.Builder response = ArtifactStatusesResponse.newBuilder()
                    .setSessionId(request.getSessionId())
                    .setServerSideSessionId(session.serverId());
            for (String name : request.getNamesList()) {
                response.putStatuses(
                        name,
                        ArtifactStatusesResponse.ArtifactStatus.newBuilder()
                                .setExists(session.client().artifacts().has(name))
                                .build());
            }
            return response.build();
        });
    }

    void errorDetails(ServedCall call, Request bytes) {
        FetchErrorDetailsRequest request = bytes.read(FetchErrorDetailsRequest.parser());
        call.answer(errors.fetch(request.getErrorId())
                .setSessionId(request.getSessionId())
                .build());
    }

    void cloneSession(ServedCall call, Request bytes) {
        CloneSessionRequest request = bytes.read(CloneSessionRequest.parser());
        String copyId = request.hasNewSessionId()
                ? request.getNewSessionId()
                : UUID.randomUUID().toString();
        SessionKey copyKey = SessionKey.of(request.getUserContext(), copyId);
        SessionKey key = SessionKey.of(request.getUserContext(), request.getSessionId());
        answer(
                call,
                key,
                request.getClientObservedServerSideSessionId(),
                session -> CloneSessionResponse.newBuilder()
                        .setSessionId(request.getSessionId())
                        .setServerSideSessionId(session.serverId())
                        .setNewSessionId(copyId)
                        .setNewServerSideSessionId(sessions.copy(session, copyKey, call.connection())
                                .serverId())
                        .build());
    }

    void releaseSession(ServedCall call, Request bytes) {
        ReleaseSessionRequest request = bytes.read(ReleaseSessionRequest.parser());
        SessionKey key = SessionKey.of(request.getUserContext(), request.getSessionId());
        ServedSession released = sessions.release(key, request.getAllowReconnect());
        call.answer(ReleaseSessionResponse.newBuilder()
                .setSessionId(request.getSessionId())
                .setServerSideSessionId(released == null ? "" : released.serverId())
                .build());
    }

    private void answer(ServedCall call, SessionKey key, String knownAs, Function<ServedSession, MessageLite> work) {
        ServedSession session = sessions.enter(key, knownAs, call.connection(), true);
        MessageLite response;
        try {
            response = work.apply(session);
        } finally {
            session.leave();
        }
        call.answer(response);
    }
}
