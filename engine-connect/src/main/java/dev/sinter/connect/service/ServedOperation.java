package dev.sinter.connect.service;

import dev.sinter.SinterException;
import dev.sinter.connect.proto.ExecutePlanRequest;
import dev.sinter.connect.proto.ExecutePlanResponse;
import dev.sinter.connect.proto.GetStatusResponse.OperationStatus.OperationState;
import dev.sinter.connect.request.Responses;
import dev.sinter.context.Cancellation;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One query or command, and its responses on their way to the client. Thread-safe.
 *
 * <pre>
 * its thread --&gt; unsent --(when the call is ready)--&gt; sent --(when released)--&gt; gone
 *                   ^                                   |
 *                   +------- a new call, which names the last response that arrived
 * </pre>
 *
 * Its thread waits while more than a little is unsent, so the client sets the pace. A client's gRPC may take in far more
 * than its program has read, so a call also ends early once too much is unreleased, and the client makes another when it
 * has caught up. The thread is never interrupted, since that would close file channels that other sessions share.
 */
final class ServedOperation implements Responses {
    private static final int MOST_UNSENT_BYTES = 64 << 10;

    private static final int MOST_UNRELEASED_BYTES = 16 << 20;

    private final UUID id;
    private final String idText;
    private final String sessionId;
    private final String serverSessionId;
    private final long checksum;
    private final boolean reattachable;

    /**
     * PySpark answers each response with a call of its own, which is most of what a small query costs. It reads every
     * field of a response, so a schema or metrics can travel with the next one.
     */
    private final boolean joinsResponses;

    private final UnreadBytes unread;
    private final Cancellation cancellation = new Cancellation();

    private final Deque<ExecutePlanResponse> sent = new ArrayDeque<>();
    private final Deque<ExecutePlanResponse> unsent = new ArrayDeque<>();
    private long sentBytes;
    private long unsentBytes;

    /** What this call has sent and is not kept, for lack of room, although the client has not released it. */
    private long forgottenBytes;

    /** Responses are numbered from 1. */
    private long produced;

    private @Nullable ExecutePlanResponse held;
    private List<String> tags;
    private @Nullable ServedCall call;

    /** The connection of the last call, if that ended without the client's giving up. */
    private @Nullable Connection expected;

    /** The connection of the last call, however that ended. */
    private @Nullable Connection used;

    /** When the call last took a response, or was lost. */
    private long lastProgress = System.nanoTime();

    private @Nullable SinterException stop;
    private @Nullable Throwable failure;
    private boolean finished;
    private boolean dropped;

    /** Why it is dropped as soon as it has told its outcome. */
    private @Nullable String dropReason;

    ServedOperation(ExecutePlanRequest request, long checksum, String serverSessionId, UnreadBytes unread) {
        this.checksum = checksum;
        this.serverSessionId = serverSessionId;
        this.unread = unread;
        idText = request.hasOperationId()
                ? request.getOperationId()
                : UUID.randomUUID().toString();
        id = Handles.parse(idText, "an operation");
        sessionId = request.getSessionId();
        joinsResponses = request.getClientType().contains("_SPARK_CONNECT_PYTHON");
        tags = List.copyOf(request.getTagsList());
        reattachable = request.getRequestOptionsList().stream()
                .anyMatch(option -> option.getReattachOptions().getReattachable());
    }

    UUID id() {
        return id;
    }

    String idText() {
        return idText;
    }

    Cancellation cancellation() {
        return cancellation;
    }

    boolean isReattachable() {
        return reattachable;
    }

    /** Whether this is another operation's request, sent again. */
    boolean repeats(ServedOperation earlier) {
        return reattachable && checksum == earlier.checksum;
    }

    synchronized boolean hasTag(String tag) {
        return tags.contains(tag);
    }

    synchronized OperationState state() {
        if (!finished) {
            return stop == null ? OperationState.OPERATION_STATE_RUNNING : OperationState.OPERATION_STATE_TERMINATING;
        }
        if (failure == null) {
            return OperationState.OPERATION_STATE_SUCCEEDED;
        }
        return stop == null ? OperationState.OPERATION_STATE_FAILED : OperationState.OPERATION_STATE_CANCELLED;
    }

    // What its own thread does

    /** A command that got past its commit before it was stopped still reports what it did. */
    @Override
    public void send(ExecutePlanResponse.Builder response) {
        if (response.hasArrowBatch()) {
            cancellation.check();
        }
        synchronized (this) {
            if (reattachable
                    && joinsResponses
                    && held == null
                    && response.getResponseTypeCase() == ExecutePlanResponse.ResponseTypeCase.RESPONSETYPE_NOT_SET) {
                held = response.build();
                return;
            }
            add(response);
            while (unsentBytes > MOST_UNSENT_BYTES) {
                cancellation.check();
                try {
                    wait();
                } catch (InterruptedException e) {
                    stop(Handles.cancelled("its thread was interrupted"));
                }
            }
        }
    }

    synchronized void succeed() {
        finished = true;
        tags = List.of();
        if (reattachable) {
            add(ExecutePlanResponse.newBuilder()
                    .setResultComplete(ExecutePlanResponse.ResultComplete.getDefaultInstance()));
        }
        deliverOutcome();
    }

    synchronized void fail(Throwable cause) {
        finished = true;
        tags = List.of();
        failure = stop != null ? stop : cause;
        forgetResponses();
        deliverOutcome();
    }

    private void deliverOutcome() {
        deliver();
        if (dropReason != null) {
            drop(dropReason);
        }
    }

    private void add(ExecutePlanResponse.Builder response) {
        if (dropped) {
            return;
        }
        if (held != null) {
            response.mergeFrom(held);
            held = null;
        }
        ExecutePlanResponse whole = response.setSessionId(sessionId)
                .setServerSideSessionId(serverSessionId)
                .setOperationId(idText)
                .setResponseId(new UUID(id.getLeastSignificantBits(), produced + 1).toString())
                .build();
        int size = whole.getSerializedSize();
        if (unsent.isEmpty() && call != null) {
            lastProgress = System.nanoTime();
        }
        produced++;
        unsent.add(whole);
        unsentBytes += size;
        unread.add(size);
        deliver();
    }

    // What the client does

    /** Sends a call the responses after one, or with null all of them. An earlier call ends. */
    synchronized void attach(ServedCall listener, @Nullable String lastResponseId) {
        if (dropped) {
            throw abandoned(id);
        }
        if (call != null && listener.isCancelled()) {
            return;
        }
        if (failure == null) {
            rewindTo(lastResponseId == null ? 0 : numberOf(lastResponseId));
            forgetSent();
            forgottenBytes = 0;
        }
        if (call != null) {
            call.fail(Handles.invalidCursor("DISCONNECTED", "Another call has taken over this operation's responses"));
        }
        call = listener;
        used = listener.connection();
        lastProgress = System.nanoTime();
        listener.watch(this::deliver);
    }

    private void rewindTo(long arrived) {
        if (arrived < produced - unsent.size() - sent.size()) {
            throw Handles.invalidCursor(
                    "POSITION_NOT_AVAILABLE", "The responses that were lost are no longer kept; run the query again");
        }
        while (produced - unsent.size() > arrived) {
            unsent.addFirst(moved(sent.removeLast(), -1));
        }
        while (produced - unsent.size() < arrived) {
            sent.add(moved(unsent.remove(), 1));
        }
    }

    /** Counts a response as sent, or with a negative sign as unsent again. */
    private ExecutePlanResponse moved(ExecutePlanResponse response, long sign) {
        sentBytes += sign * response.getSerializedSize();
        unsentBytes -= sign * response.getSerializedSize();
        return response;
    }

    private long numberOf(String responseId) {
        UUID parsed = Handles.parse(responseId, "a response");
        long number = parsed.getLeastSignificantBits();
        if (parsed.getMostSignificantBits() != id.getLeastSignificantBits() || number < 1 || number > produced) {
            throw Handles.invalidCursor("POSITION_NOT_FOUND", "This operation has sent no response " + responseId);
        }
        return number;
    }

    /** Forgets the responses up to one that the client has received. It may be reading on after its connection broke. */
    synchronized void releaseUntil(String responseId, Connection connection) {
        long arrived = numberOf(responseId);
        if (used != null && used.isClosed()) {
            used = connection;
            expected = connection;
        }
        lastProgress = System.nanoTime();
        while (!sent.isEmpty() && produced - unsent.size() - sent.size() < arrived) {
            forgetOldest();
        }
    }

    /** Says whether it was running. The client learns the outcome once the thread has ended. */
    synchronized boolean stop(SinterException reason) {
        if (finished || stop != null) {
            return false;
        }
        stop = reason;
        cancellation.fail(reason);
        notifyAll();
        return true;
    }

    /** As {@link #drop}, but a client that waits first learns the outcome, since a write may be past its commit. */
    synchronized void dropOnceEnded(String why) {
        if (finished || call == null) {
            drop(why);
        } else {
            dropReason = why;
            stop(Handles.cancelled(why));
        }
    }

    /** Stops it, and frees its responses. {@code why} completes "it was cancelled, since". */
    synchronized void drop(String why) {
        dropped = true;
        forgetResponses();
        if (!finished || call != null) {
            SinterException reason = Handles.cancelled(why);
            stop(reason);
            if (call != null) {
                call.fail(reason);
                call = null;
            }
        }
    }

    static SinterException abandoned(UUID id) {
        return Handles.invalid(
                "OPERATION_ABANDONED", id, "The operation " + id + " has ended, and its responses are no longer kept");
    }

    // What the server's sweep asks

    /** Whether it has ended, and can have nothing more to send. */
    synchronized boolean isSpent() {
        return finished && call == null && !reattachable;
    }

    synchronized boolean isDetachedFor(Duration time) {
        return call == null && Limits.hasPassed(time, lastProgress);
    }

    /** Whether its client is still there, and may ask again once it has read what it has. */
    synchronized boolean isExpected() {
        return expected != null && !expected.isLost();
    }

    synchronized boolean hasSentAll() {
        return finished && unsent.isEmpty();
    }

    synchronized boolean isUnreadFor(Duration time) {
        return !unsent.isEmpty() && Limits.hasPassed(time, lastProgress);
    }

    /** Gives up the responses that would only be needed if the connection broke. */
    synchronized void forgetSent() {
        forgottenBytes += sentBytes;
        while (!sent.isEmpty()) {
            forgetOldest();
        }
    }

    /** Sends all that the call can take now, and ends the call after the last. */
    private synchronized void deliver() {
        ServedCall listener = call;
        if (listener == null) {
            return;
        }
        while (!unsent.isEmpty() && !isFarAhead() && listener.isReady()) {
            ExecutePlanResponse response = moved(unsent.remove(), 1);
            sent.add(response);
            listener.send(response);
            lastProgress = System.nanoTime();
            notifyAll();
        }
        if (!reattachable || (unread.isCrowded() && sentBytes > MOST_UNSENT_BYTES)) {
            forgetSent();
        }
        if (listener.isCancelled()) {
            detach(listener.isOverdue() ? listener.connection() : null);
            if (!reattachable) {
                drop("its client has gone");
            }
        } else if (failure != null) {
            listener.fail(failure);
            detach(listener.connection());
        } else if (unsent.isEmpty() ? finished : isFarAhead()) {
            listener.succeed();
            detach(listener.connection());
        }
    }

    private boolean isFarAhead() {
        return reattachable && sentBytes + forgottenBytes > MOST_UNRELEASED_BYTES;
    }

    private void detach(@Nullable Connection mayReturn) {
        expected = mayReturn;
        call = null;
        lastProgress = System.nanoTime();
    }

    private void forgetOldest() {
        int size = sent.remove().getSerializedSize();
        sentBytes -= size;
        unread.add(-size);
    }

    private void forgetResponses() {
        unread.add(-sentBytes - unsentBytes);
        sent.clear();
        unsent.clear();
        sentBytes = 0;
        unsentBytes = 0;
        notifyAll();
    }
}
