package dev.sinter.connect.service;

import com.google.protobuf.MessageLite;
import dev.sinter.SinterException;
import dev.sinter.connect.client.ClientSession;
import dev.sinter.connect.error.ClientErrors;
import dev.sinter.context.DeepStack;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor.MethodType;
import io.grpc.ServerCall;
import io.grpc.ServerServiceDefinition;
import io.grpc.Status;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Spark Connect's service. It checks each call's token on the network's thread, and hands the call to one of its own. */
public final class ConnectService implements AutoCloseable {
    /** Beside those that run operations, for calls such as the one that interrupts them. */
    private static final int SPARE_THREADS = 256;

    private static final int IDLE_THREAD_SECONDS = 5;
    private static final int CLOSING_SECONDS = 10;

    private final Token token = new Token();
    private final Limits limits;
    private final Sessions sessions;
    private final UnreadBytes unread;
    private final ClientErrors errors = new ClientErrors();
    private final ExecutorService threads;
    private final ScheduledExecutorService sweeper =
            Executors.newSingleThreadScheduledExecutor(work -> new DeepStack(work, "sinter-connect-sweeper"));

    @SuppressWarnings("FutureReturnValueIgnored") // A sweep throws nothing.
    public ConnectService(Function<String, ClientSession> newSession, Limits limits) {
        this.limits = limits;
        sessions = new Sessions(newSession, limits);
        unread = new UnreadBytes(limits.unreadBytes());
        threads = new ThreadPoolExecutor(
                0,
                limits.running() + SPARE_THREADS,
                IDLE_THREAD_SECONDS,
                TimeUnit.SECONDS,
                new SynchronousQueue<>(),
                work -> new DeepStack(work, "sinter-connect"));
        long period = Math.max(1, Math.min(1000, limits.detached().toMillis() / 5));
        sweeper.scheduleWithFixedDelay(this::sweep, period, period, TimeUnit.MILLISECONDS);
    }

    /** The end of a URL, with the token. */
    public String urlParameters(boolean tls) {
        return token.urlParameters(tls);
    }

    public int openSessions() {
        return sessions.count();
    }

    public int runningOperations() {
        return sessions.running();
    }

    ServerServiceDefinition definition() {
        Answers answers = new Answers(sessions, unread, errors);
        ServerServiceDefinition.Builder calls = ServerServiceDefinition.builder(Methods.SERVICE);
        add(calls, "ExecutePlan", MethodType.SERVER_STREAMING, call -> new Single(call, answers::execute, false));
        add(calls, "ReattachExecute", MethodType.SERVER_STREAMING, call -> new Single(call, answers::reattach, false));
        add(calls, "ReleaseExecute", MethodType.UNARY, call -> new Single(call, answers::releaseExecute, true));
        add(calls, "AnalyzePlan", MethodType.UNARY, call -> new Single(call, answers::analyze, false));
        add(calls, "Config", MethodType.UNARY, call -> new Single(call, answers::configure, false));
        add(calls, "Interrupt", MethodType.UNARY, call -> new Single(call, answers::interrupt, false));
        add(calls, "GetStatus", MethodType.UNARY, call -> new Single(call, answers::status, false));
        add(calls, "FetchErrorDetails", MethodType.UNARY, call -> new Single(call, answers::errorDetails, false));
        add(calls, "CloneSession", MethodType.UNARY, call -> new Single(call, answers::cloneSession, false));
        add(calls, "ReleaseSession", MethodType.UNARY, call -> new Single(call, answers::releaseSession, false));
        add(calls, "ArtifactStatus", MethodType.UNARY, call -> new Single(call, answers::artifactStatus, false));
        add(calls, "AddArtifacts", MethodType.CLIENT_STREAMING, Uploading::new);
        return calls.build();
    }

    private void add(
            ServerServiceDefinition.Builder calls,
            String name,
            MethodType type,
            Function<ServedCall, ServerCall.Listener<InputStream>> listener) {
        calls.addMethod(
                Methods.describe(name, type), (ServerCall<InputStream, MessageLite> started, Metadata headers) -> {
                    if (!token.isIn(headers)) {
                        started.close(
                                Status.UNAUTHENTICATED.withDescription(
                                        "The token is missing or wrong. Use the whole URL that the server gave when it started"),
                                new Metadata());
                        return new ServerCall.Listener<>() {};
                    }
                    ServedCall call = new ServedCall(started, errors);
                    call.askForMessage();
                    return listener.apply(call);
                });
    }

    private static SinterException overloaded() {
        return new SinterException("53000", "The server is stopping, or has no thread for another call");
    }

    /** A call with one request. */
    private final class Single extends ServerCall.Listener<InputStream> {
        private final ServedCall call;
        private final BiConsumer<ServedCall, Request> answer;
        private final boolean neverWaits;
        private boolean received;

        Single(ServedCall call, BiConsumer<ServedCall, Request> answer, boolean neverWaits) {
            this.call = call;
            this.answer = answer;
            this.neverWaits = neverWaits;
        }

        @Override
        public void onMessage(InputStream message) {
            received = true;
            Request request = new Request(message, limits, call.arrival()::release);
            if (call.arrival().isRefused()) {
                request.close();
                return;
            }
            if (neverWaits && request.isSmall()) {
                respond(request);
                return;
            }
            try {
                threads.execute(() -> respond(request));
            } catch (RejectedExecutionException | OutOfMemoryError e) {
                request.close();
                call.fail(overloaded());
            }
        }

        private void respond(Request request) {
            try (request) {
                answer.accept(call, request);
            } catch (Throwable e) {
                call.fail(e);
            }
        }

        @Override
        public void onHalfClose() {
            if (!received) {
                call.fail(new SinterException("08P01", "The call has no request"));
            }
        }

        @Override
        public void onReady() {
            call.becameReady();
        }

        @Override
        public void onCancel() {
            call.wasCancelled();
        }
    }

    /** A call with many requests. It asks for each when the one before is stored, so at most a few steps are pending. */
    private final class Uploading extends ServerCall.Listener<InputStream> {
        private final ServedCall call;
        private final ArtifactUpload upload;
        private final Queue<Runnable> pending = new ArrayDeque<>();
        private boolean working;

        Uploading(ServedCall call) {
            this.call = call;
            upload = new ArtifactUpload(call, sessions);
        }

        @Override
        public void onMessage(InputStream message) {
            inTurn(() -> {
                try (Request request = new Request(message, limits, call.arrival()::release)) {
                    if (call.arrival().isRefused()) {
                        upload.abandon();
                    }
                    upload.receive(request);
                }
            });
        }

        @Override
        public void onHalfClose() {
            inTurn(upload::finish);
        }

        @Override
        public void onCancel() {
            call.wasCancelled();
            inTurn(upload::abandon);
        }

        private void inTurn(Runnable step) {
            synchronized (pending) {
                pending.add(step);
                if (working) {
                    return;
                }
                working = true;
            }
            try {
                threads.execute(this::work);
            } catch (RejectedExecutionException | OutOfMemoryError e) {
                call.fail(overloaded());
                upload.abandon();
                work();
            }
        }

        private void work() {
            while (true) {
                Runnable step;
                synchronized (pending) {
                    step = pending.poll();
                    working = step != null;
                }
                if (step == null) {
                    return;
                }
                try {
                    step.run();
                } catch (Throwable e) {
                    upload.abandon();
                    call.fail(e);
                }
            }
        }
    }

    private void sweep() {
        try {
            sessions.sweep(unread);
        } catch (RuntimeException | Error e) {
            System.getLogger("dev.sinter.connect").log(System.Logger.Level.WARNING, "Ending idle sessions failed", e);
        }
    }

    /** Stops all operations and closes all sessions. It waits a little for threads that are in the application's code. */
    @Override
    public void close() {
        sweeper.shutdown();
        threads.shutdown();
        sessions.closeAll();
        try {
            threads.awaitTermination(CLOSING_SECONDS, TimeUnit.SECONDS);
            sweeper.awaitTermination(CLOSING_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
