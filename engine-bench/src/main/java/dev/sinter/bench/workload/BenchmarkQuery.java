package dev.sinter.bench.workload;

/** A query whose text is valid in both Sinter and DuckDB. */
public record BenchmarkQuery(String name, String sql) {}
