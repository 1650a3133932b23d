package dev.sinter.connect.python;

import dev.sinter.SinterException;
import dev.sinter.connect.python.PythonProcess.Reply;
import dev.sinter.context.Cancellation;
import dev.sinter.function.batch.BatchCode;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.memory.MemoryPool;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import java.time.Duration;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** One worker's pass over some input. It holds the worker from the first result asked for until the last, or until closed. */
final class PythonTask implements BatchCode.Run {
    /** For the {@code finally} blocks of a function whose results are no longer wanted. */
    private static final Duration CLEANUP_TIME = Duration.ofSeconds(2);

    /** A batch of ordinary size is not counted, as in any operator. */
    private static final int SMALL_BYTES = 1 << 20;

    private final MemoryBudget memory;
    private final MemoryBudget.Reservation answer;
    private final PythonCall call;
    private final BatchCode.Input input;

    /** A query's end may close the task from another thread. */
    private final ReentrantLock turn = new ReentrantLock();

    private volatile @Nullable PythonProcess process;
    private boolean begun;
    private boolean ended;

    PythonTask(PythonCall call, BatchCode.Input input) {
        this.call = call;
        this.input = input;
        memory = new MemoryBudget(MemoryPool.process(), Long.MAX_VALUE, 1, call.cancellation);
        answer = memory.reservation("the result of " + call.function.name());
    }

    @Override
    public @Nullable ColumnVector next() {
        turn.lock();
        try {
            return ended ? null : converse();
        } catch (RuntimeException | Error failure) {
            close();
            throw failure;
        } finally {
            turn.unlock();
        }
    }

    private @Nullable ColumnVector converse() {
        PythonProcess worker = process;
        Reply reply;
        if (worker == null) {
            worker = acquire();
            begun = true;
            reply = ask(worker, 'T', call.description);
        } else {
            reply = ask(worker, 'D', PythonProcess.NOTHING);
        }
        while (reply.letter() == 'f' || reply.letter() == 'i') {
            reply = ask(worker, 'D', reply.letter() == 'f' ? call.code.command().toByteArray() : nextInput());
        }
        if (reply.letter() == 'o') {
            return call.decode(reply.data());
        }
        begun = false;
        if (reply.letter() == 'h') {
            worker.kill();
            throw new SinterException("39000", "The Python worker exited unexpectedly (crashed)");
        }
        if (reply.letter() == 'x') {
            throw new SinterException("38000", reply.text()).named("PYTHON_EXCEPTION");
        }
        close();
        return null;
    }

    private PythonProcess acquire() {
        PythonSession session = call.code.session();
        PythonProcess worker = session.processes.take(session, call.query.launch());
        process = worker;
        String version = worker.ready(call.cancellation);
        if (!version.equals(call.code.version())) {
            throw new SinterException(
                    "39000",
                    "The client has Python " + call.code.version() + ", but " + worker.launch.describe() + " is "
                            + version + ", which cannot read its functions. Name the client's interpreter in the"
                            + " server's environment as PYSPARK_PYTHON");
        }
        return worker;
    }

    private byte[] nextInput() {
        ColumnarBatch rows = input.next();
        return rows == null ? PythonProcess.NOTHING : call.encode(rows);
    }

    private Reply ask(PythonProcess worker, char letter, byte[] data) {
        call.cancellation.check();
        return worker.ask(letter, data, call.cancellation, call.query.patience(), this::makeRoom);
    }

    /** For the message, the values that are decoded from it, and the first copy of those. */
    private void makeRoom(int bytes) {
        answer.resize(bytes > SMALL_BYTES ? 3L * bytes : 0);
    }

    @Override
    public void close() {
        PythonProcess worker = process;
        if (!turn.tryLock()) {
            // The thread that is at work fails, and then closes the task itself.
            if (worker != null) {
                worker.kill();
            }
            return;
        }
        try {
            ended = true;
            memory.close();
            worker = process;
            process = null;
            if (worker != null) {
                abandon(worker);
                call.code.session().processes.giveBack(call.code.session(), worker);
            }
        } finally {
            turn.unlock();
        }
    }

    private void abandon(PythonProcess worker) {
        if (!begun || !worker.isAlive()) {
            return;
        }
        try {
            char answer = worker.ask('A', PythonProcess.NOTHING, new Cancellation(), CLEANUP_TIME, length -> {})
                    .letter();
            if (answer != 'd' && answer != 'x') {
                worker.kill();
            }
        } catch (SinterException gone) {
            worker.kill();
        }
    }
}
