package dev.sinter.runtime.window;

import dev.sinter.memory.MemoryBudget;
import dev.sinter.query.QueryContext;
import dev.sinter.spill.Block;
import dev.sinter.spill.SpillFile;
import dev.sinter.types.DataType;
import dev.sinter.vector.ColumnarBatch;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The memory of a {@link Fold}'s stack, and the lower pages of that stack if they do not fit it. */
final class StackPages {
    /** A page may always be so large, if that is a small part of the budget. */
    private static final long PAGE_BYTES = 1 << 15;

    private static final long MIN_PAGE_BYTES = 1 << 9;

    private final List<DataType> types;
    private final QueryContext context;
    private final MemoryBudget.Reservation memory;
    private final Deque<Block> pages = new ArrayDeque<>();
    private @Nullable SpillFile file;
    private long reserved;

    /** {@code types} are those of a state's slots. */
    StackPages(List<DataType> types, QueryContext context) {
        this.types = types;
        this.context = context;
        this.memory = context.memory().reservation("a window's frame");
    }

    long pageBytes() {
        return Math.max(MIN_PAGE_BYTES, Math.min(PAGE_BYTES, context.memory().share() / 64));
    }

    /** Whether the part of the stack that is in memory may be so large. */
    boolean mayHold(long bytes) {
        if (bytes <= reserved) {
            return true;
        }
        if (bytes <= pageBytes()) {
            memory.resize(bytes);
        } else if (!memory.tryResize(bytes)) {
            return false;
        }
        reserved = bytes;
        return true;
    }

    /** Puts the first so many states of a batch on top of those on disk. */
    void push(ColumnarBatch states, int count) {
        if (file == null) {
            file = context.spills().create(types);
        }
        pages.push(file.write(states, 0, count));
    }

    /** Replaces a batch's rows with those that were pushed last, which it takes off. */
    void pop(ColumnarBatch into) {
        Objects.requireNonNull(file).read(pages.pop(), into);
    }

    /** Forgets the pages on disk. */
    void clear() {
        if (file != null) {
            pages.clear();
            file.close();
            file = null;
        }
    }

    void close() {
        clear();
        reserved = 0;
        memory.release();
    }
}
