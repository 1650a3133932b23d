package dev.sinter.bench.workload;

/** A query whose text is valid in both Sinter and DuckDB. */
public record Query(String name, String sql) {}
