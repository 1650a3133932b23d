package dev.sinter.connect.service;

import io.grpc.Context;
import io.grpc.Metadata;
import io.grpc.ServerStreamTracer;
import io.grpc.Status;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Bounds the requests that are on their way in. gRPC gathers each outside the heap before it hands it over, in memory
 * that the responses and the application need too. Thread-safe.
 */
final class Arrivals extends ServerStreamTracer.Factory {
    static final Context.Key<Arrival> KEY = Context.key("arrival");

    /** A request up to this size always gets in, so that an interruption can. */
    private static final int SMALL_BYTES = 64 << 10;

    private final AtomicLong total = new AtomicLong();
    private final long limit;

    Arrivals(long limit) {
        this.limit = limit;
    }

    @Override
    public Arrival newServerStreamTracer(String method, Metadata headers) {
        return new Arrival();
    }

    /** The bytes of one call that have come and have not been read. */
    final class Arrival extends ServerStreamTracer {
        private final AtomicLong bytes = new AtomicLong();
        private volatile Runnable refusal = () -> {};
        private volatile boolean refused;

        /** Says how the call is ended if there is no room for its request. */
        void onRefusal(Runnable end) {
            refusal = end;
        }

        /** Its client will send it again, so it must not run, even if the rest of it has come meanwhile. */
        boolean isRefused() {
            return refused;
        }

        void release() {
            total.addAndGet(-bytes.getAndSet(0));
        }

        @Override
        public Context filterContext(Context context) {
            return context.withValue(KEY, this);
        }

        @Override
        public void inboundWireSize(long more) {
            if (refused) {
                return;
            }
            long own = bytes.addAndGet(more);
            if (total.addAndGet(more) > limit && own > SMALL_BYTES) {
                refused = true;
                release();
                refusal.run();
            }
        }

        @Override
        public void streamClosed(Status status) {
            refused = true;
            release();
        }
    }
}
