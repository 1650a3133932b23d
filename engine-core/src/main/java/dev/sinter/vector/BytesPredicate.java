package dev.sinter.vector;

/** A test on text that is prepared once and shared by all workers, so that a scan can run it without generated code. */
@FunctionalInterface
public interface BytesPredicate {
    boolean test(byte[] bytes, int offset, int length);
}
