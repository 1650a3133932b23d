/**
 * The three interfaces through which the engine reads and writes every table. No code outside a table's own package asks
 * which kind it is: what only some tables can do is a method with a default that declines.
 *
 * <pre>
 * Table ── snapshot() ──▶ TableSource ── scan(ScanRequest) ──▶ BatchSource     morsels for the workers
 *   └───── writer(WriteRequest), deleter() ──▶ TableWriter ──▶ BatchSink       one for each worker
 * </pre>
 *
 * <p><b>Reading.</b> A query pins one {@link dev.sinter.table.TableSource} for each table. The optimizer narrows it to
 * some partitions and fields. The planner then asks in which compact form it has each column, and offers it each conjunct
 * of the filter above: first as a {@link dev.sinter.table.ScanFilter}, a kernel on stored values, then as plain data. For
 * {@code SELECT id FROM t WHERE day > 5 AND id % 2 = 0}:
 *
 * <pre>
 *                day &gt; 5              id % 2 = 0       the scan gives
 * memory         EXACT, as a kernel   has no form      id
 * CSV            INEXACT              has no form      id, day
 * a UserTable    as its code says     has no form      id, and day unless the filter is handled
 * </pre>
 *
 * The engine tests whatever is not {@code EXACT}. Filters that joins and sorts make at run time are kernels too.
 *
 * <p><b>Writing.</b> A command gets a {@link dev.sinter.table.TableWriter} from its table or path, and puts it in a
 * {@code TableWrite} on top of its query. The session begins the writer before the query takes its snapshots,
 * {@code TableWriteExec} fills the sinks and commits, and the session aborts whatever is left. A writer that wants the
 * rows in order either takes them through one sink, or sorts its sinks' work by morsel. A table with a {@code Resource}
 * publishes when the statement's transaction commits; any other publishes in the writer's commit.
 */
@NullMarked
package dev.sinter.table;

import org.jspecify.annotations.NullMarked;
