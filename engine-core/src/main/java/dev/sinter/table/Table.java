package dev.sinter.table;

import dev.sinter.context.Cancellation;
import dev.sinter.context.Settings;
import dev.sinter.query.QueryContext;
import dev.sinter.transaction.FileInput;
import dev.sinter.transaction.Resource;
import dev.sinter.types.Schema;
import dev.sinter.vector.Value;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Something that queries read by name, and whose rows may change between them. The engine knows no kinds of table: it
 * asks for what it needs, and the defaults are those of a table that can only be read.
 */
public interface Table {
    Schema schema();

    /** The rows as they are now. A query takes one snapshot of each table and keeps it. */
    TableSource snapshot();

    /** As {@link #snapshot()}, for a session whose settings may forbid it to read the table, and a query that may be stopped. */
    default TableSource snapshot(Settings reader, Cancellation cancellation) {
        return snapshot();
    }

    /** Refuses a session whose settings forbid it the table's rows, and which is about to read a copy of them. */
    default void checkAccess(Settings reader) {}

    /** This table with all that it has inferred inferred again. */
    default Table refreshed(QueryContext context) {
        return this;
    }

    /**
     * For a table whose columns other programs may change: this one if they have not, and otherwise one with the columns of
     * now. Null for any other table.
     */
    default @Nullable Table withPresentColumns(Settings reader, Cancellation cancellation) {
        return null;
    }

    /** The fields of the hidden column {@code _metadata}; none unless the rows come from files. */
    default List<FileProperty> metadataFields() {
        return List.of();
    }

    // Versions

    /** This table as it was, with the columns that it had then; or null if it keeps no earlier versions. */
    default @Nullable Table asOf(TimeTravel time, Settings reader, Cancellation cancellation) {
        return null;
    }

    /** The rows of DESCRIBE HISTORY, or null if it keeps none. */
    default @Nullable Table history(Settings reader, Cancellation cancellation) {
        return null;
    }

    /** The row of DESCRIBE DETAIL, or null if it has none. */
    default @Nullable Table detail(Settings reader, Cancellation cancellation) {
        return null;
    }

    // Writing

    /** The names of the columns by whose values an overwrite can be confined, outermost first. */
    default List<String> partitionColumns() {
        return List.of();
    }

    /** The keys that its writers enforce. */
    default List<UniqueKey> keys() {
        return List.of();
    }

    /** A write of rows that have the table's columns, or null if the table cannot make such a write. */
    default @Nullable TableWriter writer(WriteRequest request) {
        return null;
    }

    /** A write that takes no rows, and deletes and counts all that the table has; or null if rows cannot be deleted. */
    default @Nullable TableWriter deleter() {
        return null;
    }

    /** These rows with a last column, a bigint that is never NULL, by which {@link #changer} knows each; or null. */
    default @Nullable Table withRowIds() {
        return null;
    }

    /**
     * A write that changes single rows, and counts the rows that it gets; or null if there are no {@link #withRowIds ids}.
     * Each row has the table's columns, then the id of a row to remove or NULL, and then a boolean that tells whether to
     * append the columns. No id comes twice, and all are from the snapshot that the statement reads.
     *
     * @param onlyRemoves whether the rows have no column but the id
     */
    default @Nullable TableWriter changer(boolean onlyRemoves) {
        return null;
    }

    /** The CHECK constraints that the table itself keeps, as SQL by their names. Statements refuse rows for which one is not true. */
    default Map<String, String> checks() {
        return Map.of();
    }

    /**
     * What a transaction names in order to change the rows together with others, or not at all. Null if a writer's commit
     * takes effect at once and for good.
     */
    default @Nullable Resource resource() {
        return null;
    }

    // Altering. None of these changes this table: each gives one that the statement puts in its place.

    /** This table with other columns, or null if it has no way to change them. */
    default ColumnAlteration.@Nullable Result withColumns(ColumnAlteration alteration, QueryContext context) {
        return null;
    }

    /** This table enforcing other keys, in columns that may have become NOT NULL; or null if it cannot enforce any. */
    default ColumnAlteration.@Nullable Result withKeys(Schema columns, List<UniqueKey> keys, QueryContext context) {
        return null;
    }

    /** This table with its files read as another format or with other options, the path among them; null if it has none. */
    default @Nullable Table withFiles(String format, Map<String, String> options, QueryContext context) {
        return null;
    }

    /**
     * This table reading a partition, whose values are in the order of {@link #partitionColumns}; or null if partitions
     * have no place of their own in it.
     *
     * @param folder where the partition's files lie, or null for the usual place
     */
    default @Nullable Table withPartition(Value[] values, @Nullable Path folder, QueryContext context) {
        return null;
    }

    /** This table passing over some partitions, whose files stay; or null if their rows must be deleted instead. */
    default @Nullable Table withoutPartitions(List<Value[]> partitions, QueryContext context) {
        return null;
    }

    /** What a database must keep to open its files again as they are read now, or null if its definition is enough. */
    default @Nullable FileState fileState() {
        return null;
    }

    /** This table passing over the files that an earlier {@link #fileState} named. */
    default Table passingOver(List<FileState.PassedOver> files, QueryContext context) {
        return this;
    }

    /** This table passing over no partition. */
    default Table withAllPartitions() {
        return this;
    }

    /** The folder from which a partition is read, or null if there is none. */
    default @Nullable Path folderOf(Value[] partition, QueryContext context) {
        return null;
    }

    /** What the table itself stores of its definition, or null if only the catalog knows that. */
    default @Nullable TableNotes notes() {
        return null;
    }

    /**
     * Commits other columns and {@link #notes} at once, and gives the table that has them; or null if it stores no notes.
     *
     * @param statement what its history is to say
     */
    default @Nullable Table redefined(
            ColumnAlteration columns, TableNotes notes, String statement, QueryContext context) {
        return null;
    }

    /** Runs OPTIMIZE, REORG, VACUUM or RESTORE, or gives null if the table has no use for that statement. */
    default Maintenance.@Nullable Report maintain(Maintenance request, Maintenance.Statement statement) {
        return null;
    }

    // Memory

    /** The rows that it holds in the heap now, or null if it never holds any. Asking loads nothing. */
    default @Nullable StoredSize stored() {
        return null;
    }

    /**
     * Frees the rows that it holds, once the queries that are reading them have ended.
     *
     * @param successor finds what has the table's name by now, for a query that has only just looked the name up
     */
    default void discard(Supplier<@Nullable Table> successor) {}

    // Caches

    /** Stands for the rows as they are now, without keeping them. A copy of them is stale once this is another object. */
    default Object version(Settings reader, Cancellation cancellation) {
        return this;
    }

    /** The files and folders in which a write may change the rows. */
    default List<Path> roots() {
        return List.of();
    }

    /** The files behind the rows as they are now, for a transaction that reads a copy of them; or null. */
    default @Nullable FileInput asInput(Settings reader, Cancellation cancellation) {
        return null;
    }

    // Naming it to others

    /** The files that hold the rows now, for a session that may read them. */
    default List<Path> files(Settings reader) {
        return List.of();
    }

    /** Says which of some columns, named in lower case, a file lacks, or gives null if every file has them all or does not go by names. */
    default @Nullable String firstLack(Set<String> columns, QueryContext context) {
        return null;
    }

    /** The one path at which all rows lie, or null. */
    default @Nullable TableLocation location() {
        return null;
    }

    /** How SQL in a session of this zone can read the rows without a name in the catalog, or null if only by their values. */
    default @Nullable PathReference reference(ZoneId zone) {
        return null;
    }

    /** A Delta table, with the option {@code versionAsOf}, from which another engine would read just the rows of now; or null. */
    default @Nullable PathReference published(Settings reader, Cancellation cancellation) {
        return null;
    }

    /** Whether no scan gives NULL in a column that is NOT NULL. Plain files can hold anything, whatever was declared. */
    default boolean enforcesNotNull() {
        return false;
    }

    /** Whether reading runs none of the application's code and reaches no other system, so that printing a plan may do it. */
    default boolean isSelfContained() {
        return false;
    }

    /** False if {@link #snapshot} fails, since only the engine to which the session sends its queries reaches the rows. */
    default boolean isReadableHere() {
        return true;
    }

    /** Its full name in that engine's catalog, if it has one. That engine then writes it too. */
    default @Nullable List<String> externalName() {
        return null;
    }
}
