package dev.sinter;

/** A partition of a table, as {@link SessionCatalog} names it: {@code year=2024/month=1}. */
public record TablePartition(String partition) {}
