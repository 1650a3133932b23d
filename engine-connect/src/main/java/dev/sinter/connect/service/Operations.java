package dev.sinter.connect.service;

import dev.sinter.connect.proto.GetStatusResponse.OperationStatus;
import dev.sinter.connect.proto.GetStatusResponse.OperationStatus.OperationState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One session's operations. It remembers those that have ended, so that none runs twice. Thread-safe. */
final class Operations {
    /** A client that leaves more unreleased is not coming back for them. */
    private static final int MOST_EXPECTED = 200;

    private final Map<UUID, ServedOperation> open = new HashMap<>();

    /** Those whose clients have said that they are done with them, and so will hardly ask again. */
    private final Map<UUID, OperationState> released = Handles.latest(200);

    private final Map<UUID, OperationState> abandoned = Handles.latest(10_000);

    /** Adds an operation and gives null, or gives the one whose request this one repeats. */
    synchronized @Nullable ServedOperation add(ServedOperation operation) {
        UUID id = operation.id();
        if (endOf(id) != null) {
            throw ServedOperation.abandoned(id);
        }
        ServedOperation earlier = open.putIfAbsent(id, operation);
        if (earlier != null && !operation.repeats(earlier)) {
            throw Handles.invalid("OPERATION_ALREADY_EXISTS", id, "There is an operation " + id + " already");
        }
        return earlier;
    }

    synchronized ServedOperation get(UUID id) {
        ServedOperation operation = open.get(id);
        if (operation != null) {
            return operation;
        }
        throw endOf(id) != null
                ? ServedOperation.abandoned(id)
                : Handles.invalid("OPERATION_NOT_FOUND", id, "There is no operation " + id);
    }

    synchronized @Nullable ServedOperation find(UUID id) {
        return open.get(id);
    }

    private @Nullable OperationState endOf(UUID id) {
        return released.getOrDefault(id, abandoned.get(id));
    }

    /** A release may overtake its operation's request, which then does not run. */
    void release(UUID id) {
        remove(id, released, "its client has released it");
    }

    private void remove(UUID id, Map<UUID, OperationState> ended, String why) {
        ServedOperation operation;
        synchronized (this) {
            operation = open.remove(id);
            if (endOf(id) == null) {
                OperationState state = operation == null ? OperationState.OPERATION_STATE_RUNNING : operation.state();
                boolean running = state == OperationState.OPERATION_STATE_RUNNING
                        || state == OperationState.OPERATION_STATE_TERMINATING;
                ended.put(id, running ? OperationState.OPERATION_STATE_CANCELLED : state);
            }
        }
        if (operation != null) {
            operation.dropOnceEnded(why);
        }
    }

    /** Stops some, and gives the ids of those that were running. */
    List<String> interrupt(Predicate<ServedOperation> which) {
        List<String> stopped = new ArrayList<>();
        for (ServedOperation operation : all()) {
            if (which.test(operation) && operation.stop(Handles.cancelled("it was interrupted"))) {
                stopped.add(operation.idText());
            }
        }
        return stopped;
    }

    /** The states of some operations, or with no ids of all that are remembered. */
    synchronized List<OperationStatus> statuses(List<String> ids) {
        List<String> wanted = new ArrayList<>(ids);
        if (ids.isEmpty()) {
            for (Map<UUID, ?> known : List.of(abandoned, released, open)) {
                known.keySet().forEach(id -> wanted.add(id.toString()));
            }
        }
        return wanted.stream().distinct().map(this::status).toList();
    }

    private OperationStatus status(String idText) {
        UUID id = Handles.parse(idText, "an operation");
        ServedOperation operation = open.get(id);
        OperationState state = operation != null ? operation.state() : endOf(id);
        return OperationStatus.newBuilder()
                .setOperationId(idText)
                .setState(state == null ? OperationState.OPERATION_STATE_UNKNOWN : state)
                .build();
    }

    /** Ends those that nobody listens to or reads. */
    void sweep(Limits limits, UnreadBytes unread) {
        List<ServedOperation> all = all();
        for (ServedOperation operation : all) {
            if (unread.isCrowded() && operation.isUnreadFor(limits.detached())) {
                operation.forgetSent();
            }
            boolean patient = operation.isExpected()
                    && !(operation.hasSentAll() && (all.size() > MOST_EXPECTED || unread.isCrowded()));
            if (operation.isSpent()) {
                release(operation.id());
            } else if (operation.isDetachedFor(patient ? limits.idle() : limits.detached())) {
                remove(operation.id(), abandoned, "its client has gone");
            } else if (operation.isUnreadFor(limits.idle())) {
                remove(
                        operation.id(),
                        abandoned,
                        "its result was not read for " + limits.idle().toSeconds() + " seconds");
            } else if (unread.isOverLimit() && operation.isUnreadFor(limits.detached())) {
                remove(
                        operation.id(),
                        abandoned,
                        "its result was not being read, and unread results have passed the server's limit of "
                                + limits.unreadBytes() + " bytes");
            }
        }
    }

    void dropAll(String why) {
        all().forEach(operation -> remove(operation.id(), released, why));
    }

    private synchronized List<ServedOperation> all() {
        return List.copyOf(open.values());
    }
}
