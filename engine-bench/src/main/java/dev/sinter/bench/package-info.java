/** Times workloads with JMH on fused code, Volcano iterators and DuckDB, and prints Markdown tables. */
@NullMarked
package dev.sinter.bench;

import org.jspecify.annotations.NullMarked;
