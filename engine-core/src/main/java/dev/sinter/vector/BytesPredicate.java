package dev.sinter.vector;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A test on text that is prepared once and shared by all workers, so that a scan can run it without generated code. */
@FunctionalInterface
public interface BytesPredicate {
    boolean test(byte[] bytes, int offset, int length);

    /**
     * Searches strings that lie end to end. Returns an offset from {@code from} to {@code end} such that no string that
     * starts at {@code from} or later, and ends before that offset, passes.
     */
    default int skipFailing(byte[] bytes, int from, int end) {
        return from;
    }

    /** Bytes that every string that passes contains, at least one, if searching for them is the best way to rule strings out. */
    default byte @Nullable [] infix() {
        return null;
    }

    /** False only if no string within these bounds passes. */
    default boolean mayPassWithin(ByteRange range) {
        byte[] prefix = prefix();
        return prefix == null || range.mayStartWith(prefix);
    }

    /** The bytes that a string must start with, if that is the whole test. */
    default byte @Nullable [] prefix() {
        return null;
    }

    /** The only strings that can pass, if they are known and no more than {@code most}. */
    default @Nullable List<byte[]> candidates(int most) {
        return null;
    }
}
