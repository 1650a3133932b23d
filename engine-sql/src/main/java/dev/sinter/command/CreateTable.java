package dev.sinter.command;

import dev.sinter.SinterException;
import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.ExternalCatalog;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.NamedExpression;
import dev.sinter.files.access.FileAccess;
import dev.sinter.files.access.TargetLock;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.TableWrite;
import dev.sinter.storage.MemoryTable;
import dev.sinter.table.IfExists;
import dev.sinter.table.Table;
import dev.sinter.table.TableLocation;
import dev.sinter.text.Names;
import dev.sinter.transaction.Transaction;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** CREATE TABLE: in memory, unless it has a path, or is made from a query in a database of Spark's. */
public record CreateTable(
        NewEntry target,
        @Nullable Schema schema,
        DataSource source,
        @Nullable LogicalPlan query) implements Write {
    @Override
    public long write(Environment session, Cancellation cancellation, Transaction transaction) {
        if (query != null && isRemote(session.catalog())) {
            return new SaveTable(target.name(), source, query, IfExists.FAIL).write(session, cancellation);
        }
        return create(atPath(), session, cancellation, transaction);
    }

    @Override
    public List<TableWrite> plans(Environment session, Cancellation cancellation) {
        if (query == null) {
            throw SinterException.unsupported("EXPLAIN of CREATE TABLE without a query");
        }
        if (isRemote(session.catalog())) {
            throw RemoteWrite.notExplained();
        }
        target.isFree(session.catalog(), false);
        LogicalPlan rows = arranged(session.analyzer(cancellation).analyze(query));
        target.checkColumns(schemaOf(rows));
        return List.of(
                source.hasPath() ? toFolder(rows, atPath(), session) : toMemory(rows, new MemoryTable(schemaOf(rows))));
    }

    private boolean isRemote(Catalog catalog) {
        ExternalCatalog external = catalog.external();
        List<String> name = target.name().parts();
        return external != null && !target.temporary() && !catalog.isInOwnSchema(name) && !catalog.isExternal(name);
    }

    private IfExists atPath() {
        return target.ifTaken() == NewEntry.IfTaken.REPLACE ? IfExists.REPLACE : IfExists.FILL;
    }

    private TableWrite toFolder(LogicalPlan rows, IfExists atPath, Environment session) {
        Path path = FileReading.path(source.options().getOrDefault("path", ""));
        return new WritePlans(session).folder(path, source, rows, atPath);
    }

    private TableWrite toMemory(LogicalPlan rows, MemoryTable table) {
        return new TableWrite("the new table " + target.name(), table.appender(), rows);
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
            columns = reordered(columns, source.partitionColumns());
        }
        List<Path> replaced = rows == null ? List.of() : claimReplaced(rows, session, cancellation, transaction);
        long count = 0;
        Table table;
        if (source.hasPath()) {
            if (rows != null) {
                columns = withoutPadding(schemaOf(rows));
                count = session.write(toFolder(rows, atPath, session), cancellation);
            }
            table = source.open(columns, true, session, cancellation);
            target.checkColumns(table.schema());
        } else if (columns == null) {
            throw target.name().error("42601", "The table " + target.name() + " needs columns, a query or a path");
        } else {
            MemoryTable memory = new MemoryTable(columns, source.partitionColumns());
            transaction.willChange(memory.resource());
            count = rows == null ? 0 : session.write(toMemory(rows, memory), cancellation);
            replaced.forEach(transaction::checkBeforeWriting);
            table = memory;
        }
        target.publish(session.catalog(), CatalogEntry.ofTable(target.id(session.catalog()), table), transaction);
        return count;
    }

    /**
     * Where the old or the new table is files, no commit can check that the old one is as the query read it. So its
     * writers wait. Gives the folders that are locked for that.
     */
    private List<Path> claimReplaced(
            LogicalPlan rows, Environment session, Cancellation cancellation, Transaction transaction) {
        CatalogEntry taken = session.catalog().find(target.id(session.catalog()));
        Table old = taken == null ? null : taken.table();
        if (old == null || !(source.hasPath() || !old.roots().isEmpty()) || !CachedRows.reads(rows, old)) {
            return List.of();
        }
        transaction.requireExclusive();
        TableLocation location = old.location();
        List<Path> folders =
                location != null && Files.isWritable(location.path()) ? List.of(location.path()) : List.of();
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
        for (Field field : reordered(given, source.partitionColumns()).fields()) {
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

    /** As in Spark, a table's partition columns come last. */
    private static Schema reordered(Schema schema, List<String> columns) {
        List<Field> fields = new ArrayList<>(schema.fields());
        Set<Field> seen = new HashSet<>();
        for (String column : columns) {
            Field field = schema.field(schema.indexOf(column));
            if (!seen.add(field)) {
                throw new SinterException("42711", "The partition column " + Names.quote(column) + " is named twice");
            }
            fields.remove(field);
            fields.add(field);
        }
        return new Schema(fields);
    }
}
