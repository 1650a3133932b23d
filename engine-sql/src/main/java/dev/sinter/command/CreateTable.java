package dev.sinter.command;

import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.ExternalCatalog;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.NamedExpression;
import dev.sinter.files.FileTable;
import dev.sinter.files.access.FileAccess;
import dev.sinter.files.access.TargetLock;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.storage.MemoryTable;
import dev.sinter.table.IfExists;
import dev.sinter.table.Table;
import dev.sinter.transaction.Transaction;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** CREATE TABLE: in memory, unless it has a path, or is made from a query in a database of Spark's. */
public record CreateTable(
        NewEntry target,
        @Nullable Schema schema,
        DataSource source,
        @Nullable LogicalPlan query) implements Write {
    @Override
    public long write(Environment session, Cancellation cancellation, Transaction transaction) {
        ExternalCatalog external = session.catalog().external();
        List<String> name = target.name().parts();
        if (external != null
                && query != null
                && !target.temporary()
                && !Catalog.inSchema(name)
                && !external.has(name)) {
            return new SaveTable(target.name(), source, query, IfExists.FAIL).write(session, cancellation);
        }
        boolean replaces = target.ifTaken() == NewEntry.IfTaken.REPLACE;
        return create(replaces ? IfExists.REPLACE : IfExists.FILL, session, cancellation, transaction);
    }

    /** {@code atPath} says what becomes of files that lie where a query's rows are to go. */
    long create(IfExists atPath, Environment session, Cancellation cancellation, Transaction transaction) {
        target.pin(session.catalog(), transaction);
        if (!target.isFree(session.catalog(), false)) {
            return 0;
        }
        LogicalPlan rows =
                query == null ? null : arranged(session.analyzer(cancellation).analyze(query));
        Schema columns = rows != null ? schemaOf(rows) : schema;
        if (columns != null) {
            target.checkColumns(columns);
            columns = TablePartitions.reordered(columns, source.partitionColumns());
        }
        List<Path> replaced = rows == null ? List.of() : claimReplaced(rows, session, cancellation, transaction);
        long count = 0;
        Table table;
        if (source.hasPath()) {
            if (rows != null) {
                columns = withoutPadding(schemaOf(rows));
                Path path = FileReading.path(source.options().getOrDefault("path", ""));
                count = new FileWriting(session, cancellation).folder(path, source, rows, atPath);
            }
            table = source.open(columns, true, session, cancellation);
            target.checkColumns(table.schema());
        } else if (columns == null) {
            throw target.name().error("42601", "The table " + target.name() + " needs columns, a query or a path");
        } else {
            MemoryTable memory = new MemoryTable(columns, source.partitionColumns());
            transaction.willChange(memory.resource());
            count = rows == null ? 0 : session.load(rows, memory, cancellation);
            replaced.forEach(transaction::checkBeforeWriting);
            table = memory;
        }
        target.publish(
                session.catalog(), CatalogEntry.ofTable(target.simpleName(), target.temporary(), table), transaction);
        return count;
    }

    /**
     * Where the old or the new table is files, no commit can check that the old one is as the query read it. So its
     * writers wait. Gives the folders that are locked for that.
     */
    private List<Path> claimReplaced(
            LogicalPlan rows, Environment session, Cancellation cancellation, Transaction transaction) {
        CatalogEntry taken = session.catalog().find(target.simpleName(), target.temporary());
        Table old = taken == null ? null : taken.table();
        if (old == null || !(source.hasPath() || old instanceof FileTable) || !CachedRows.reads(rows, old)) {
            return List.of();
        }
        transaction.requireExclusive();
        List<Path> folders = old instanceof FileTable files
                        && files.isOnePath()
                        && Files.isWritable(files.paths().get(0))
                ? files.paths()
                : List.of();
        return TargetLock.holdAll(folders, FileAccess.of(session.settings()), cancellation);
    }

    /** A query with the partition columns last. */
    private LogicalPlan arranged(LogicalPlan rows) {
        if (source.partitionColumns().isEmpty()) {
            return rows;
        }
        Schema given = schemaOf(rows);
        target.checkColumns(given);
        List<NamedExpression> columns = new ArrayList<>();
        for (Field field :
                TablePartitions.reordered(given, source.partitionColumns()).fields()) {
            columns.add(rows.output().get(given.indexOf(field.name())));
        }
        return new Project(columns, rows);
    }

    /** Files have no char(n), and its values are padded already. */
    private static Schema withoutPadding(Schema columns) {
        List<Field> fields = new ArrayList<>();
        for (Field field : columns.fields()) {
            fields.add(field.limit() != null && field.limit().padded() ? new Field(field.name(), field.type()) : field);
        }
        return new Schema(fields);
    }

    static Schema schemaOf(LogicalPlan analyzed) {
        List<Field> fields = new ArrayList<>();
        for (Attribute column : analyzed.output()) {
            fields.add(new Field(column.name(), column.type(), true, column.limit()));
        }
        return new Schema(fields);
    }
}
