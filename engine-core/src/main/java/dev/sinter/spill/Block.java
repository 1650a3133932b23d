package dev.sinter.spill;

/**
 * Where some rows lie in a {@link SpillFile}.
 *
 * @param offset the place of the first byte
 * @param bytes the size on disk, which is about the size in memory
 * @param rows how many rows there are
 */
public record Block(long offset, long bytes, int rows) {}
