package dev.sinter.connect.service;

import com.google.protobuf.MessageLite;
import dev.sinter.connect.error.ClientErrors;
import io.grpc.Context;
import io.grpc.Deadline;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.io.InputStream;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The answering side of one call. Unlike gRPC's own it is thread-safe, and does nothing once it has ended. */
final class ServedCall {
    /** A call is ready while fewer bytes than this wait for the network, so a small result never waits. */
    private static final int QUEUED_BYTES = 256 << 10;

    private final ServerCall<InputStream, MessageLite> call;
    private final ClientErrors errors;
    private final Connection connection;
    private final @Nullable Deadline deadline = Context.current().getDeadline();
    private final Arrivals.Arrival arrival = Objects.requireNonNull(Arrivals.KEY.get());
    private volatile Runnable watcher = () -> {};
    private volatile boolean cancelled;
    private boolean begun;
    private boolean ended;

    ServedCall(ServerCall<InputStream, MessageLite> call, ClientErrors errors) {
        this.call = call;
        this.errors = errors;
        connection = Objects.requireNonNull(call.getAttributes().get(Connection.KEY));
        call.setOnReadyThreshold(QUEUED_BYTES);
        connection.noteUse();
        // Clients try again after this status, with growing pauses.
        arrival.onRefusal(() -> end(
                Status.UNAVAILABLE.withDescription("The server is receiving too many large requests at once"),
                new Metadata()));
    }

    Arrivals.Arrival arrival() {
        return arrival;
    }

    Connection connection() {
        return connection;
    }

    /** Runs something now, and on a network thread whenever the call becomes ready or is cancelled. */
    void watch(Runnable onChange) {
        watcher = onChange;
        onChange.run();
    }

    void becameReady() {
        watcher.run();
    }

    /** The client has given up, or its connection has closed. */
    void wasCancelled() {
        connection.noteUse();
        cancelled = true;
        watcher.run();
    }

    boolean isCancelled() {
        return cancelled;
    }

    /** Whether the time that the client gave it is up, or so nearly that the client's own clock may say so. */
    boolean isOverdue() {
        return deadline != null && deadline.timeRemaining(TimeUnit.SECONDS) < 1;
    }

    synchronized boolean isReady() {
        return !ended && !cancelled && call.isReady();
    }

    /** Lets the client's next message in. */
    void askForMessage() {
        call.request(1);
    }

    synchronized void send(MessageLite response) {
        if (ended || cancelled) {
            return;
        }
        try {
            if (!begun) {
                begun = true;
                call.sendHeaders(new Metadata());
            }
            call.sendMessage(response);
        } catch (OutOfMemoryError e) {
            // gRPC has closed the call. No later response may follow the one that is missing.
            cancelled = true;
        }
    }

    void answer(MessageLite response) {
        send(response);
        succeed();
    }

    void succeed() {
        end(Status.OK, new Metadata());
    }

    void fail(Throwable failure) {
        StatusRuntimeException error = errors.status(failure);
        end(error.getStatus(), Objects.requireNonNullElseGet(error.getTrailers(), Metadata::new));
    }

    private synchronized void end(Status status, Metadata trailers) {
        if (!ended && !cancelled) {
            ended = true;
            connection.noteUse();
            call.close(status, trailers);
        }
    }
}
