package dev.sinter.table;

/** The rows that a table holds, and the bytes of the heap that they take. */
public record StoredSize(long rows, long bytes) {}
