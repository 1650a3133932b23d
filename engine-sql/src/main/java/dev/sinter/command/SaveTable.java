package dev.sinter.command;

import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.ColumnNotes;
import dev.sinter.catalog.ExternalCatalog;
import dev.sinter.catalog.TableDefinition;
import dev.sinter.catalog.TableStorage;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Attribute;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.table.IfExists;
import dev.sinter.table.Table;
import dev.sinter.table.TableLocation;
import dev.sinter.table.WriteRequest;
import dev.sinter.text.Names;
import dev.sinter.transaction.Transaction;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code DataFrameWriter.saveAsTable}, which never means a temporary view. */
public record SaveTable(
        TableName name, DataSource source, LogicalPlan query, IfExists ifExists, TableDefinition definition)
        implements Write {
    /** A table that has no clauses but those of its source. */
    public SaveTable(TableName name, DataSource source, LogicalPlan query, IfExists ifExists) {
        this(name, source, query, ifExists, source.toDefinition());
    }

    @Override
    public long write(Environment session, Cancellation cancellation, Transaction transaction) {
        NewEntry target = new NewEntry(
                name,
                false,
                switch (ifExists) {
                    case SKIP -> NewEntry.IfTaken.SKIP;
                    case REPLACE -> NewEntry.IfTaken.REPLACE;
                    default -> NewEntry.IfTaken.FAIL;
                });
        target.pin(session.catalog(), transaction);
        Catalog catalog = session.catalog();
        boolean own = catalog.isInOwnSchema(name.parts());
        CatalogEntry existing = own ? catalog.find(target.id(catalog)) : null;
        ExternalCatalog external = existing == null ? session.catalog().external() : null;
        if (external != null) {
            boolean taken = catalog.isExternal(name.parts());
            if (taken && ifExists == IfExists.APPEND) {
                TableName full = new TableName(catalog.externalName(name.parts()), null);
                return append(full.readableFrom(session.catalog()), full, session, cancellation);
            }
            if (taken ? ifExists == IfExists.REPLACE : !own) {
                if (!definition.with(ColumnNotes.NONE).equals(source.toDefinition())) {
                    throw name.unsupported(
                            "buckets, clustering, transforms and properties for a table in Spark's catalog");
                }
                return new RemoteWrite(
                                RemoteWrite.Kind.TABLE, catalog.externalName(name.parts()), source, ifExists, Map.of())
                        .run(session.analyzer(cancellation).analyze(query), session, cancellation);
            }
        }
        Path delta = deltaFolder(existing);
        if (delta != null) {
            return saveToDelta(delta, existing, target, session, cancellation, transaction);
        }
        if (existing == null || ifExists != IfExists.APPEND) {
            IfExists atPath = ifExists == IfExists.APPEND || ifExists == IfExists.REPLACE ? ifExists : IfExists.FILL;
            return new CreateTable(target, null, withFormat(session), query)
                    .create(atPath, session, cancellation, transaction);
        }
        return append(existing, new TableName(existing.id().parts(), null), session, cancellation);
    }

    /** Where the Delta table lies that is to be appended to or overwritten, and that keeps its log; or null. */
    private @Nullable Path deltaFolder(@Nullable CatalogEntry existing) {
        String path = source.options().get("path");
        boolean named = DeltaEntries.FORMAT.equals(source.format());
        if ((ifExists != IfExists.APPEND && ifExists != IfExists.REPLACE) || (source.format() != null && !named)) {
            return null;
        } else if (existing == null) {
            return named && path != null ? FileReading.path(path).toAbsolutePath() : null;
        }
        Table table = existing.table();
        TableLocation location = table == null || table.notes() == null ? null : table.location();
        return location == null ? null : location.path();
    }

    private long saveToDelta(
            Path folder,
            @Nullable CatalogEntry existing,
            NewEntry target,
            Environment session,
            Cancellation cancellation,
            Transaction transaction) {
        String path = source.options().get("path");
        if (path != null && !FileReading.path(path).toAbsolutePath().normalize().equals(folder.normalize())) {
            throw name.error("42K04", "Cannot write " + name + ": it does not lie at " + path);
        }
        TableDefinition declared = existing != null
                ? existing.definition()
                : definition
                        .with(new TableStorage(DeltaEntries.FORMAT, Map.of(), folder.toString(), null))
                        .createdNow();
        DeltaCreation.checkLayout(definition.layout(), name);
        LogicalPlan rows = session.analyzer(cancellation).analyze(query);
        long count =
                session.write(new DeltaSave(folder, session, cancellation).plan(source, rows, ifExists), cancellation);
        Table table = new DeltaEntries(session, cancellation).committed(folder);
        CatalogEntry entry = DeltaEntries.described(
                CatalogEntry.ofTable(target.id(session.catalog()), table).with(declared));
        if (existing == null
                || !existing.schema().equals(table.schema())
                || !entry.definition().equals(declared)) {
            new NewEntry(name, false, NewEntry.IfTaken.REPLACE).publish(session.catalog(), entry, transaction);
        }
        return count;
    }

    /** Where there is a warehouse it goes there, as Parquet unless it names a format. */
    private TableDefinition withFormat(Environment session) {
        TableStorage storage = definition.storage();
        return storage.provider() != null || !WarehouseFolder.isSet(session)
                ? definition
                : definition.with(
                        new TableStorage(storage.providerOrDefault(), storage.options(), storage.location(), null));
    }

    private long append(CatalogEntry existing, TableName lasting, Environment session, Cancellation cancellation) {
        checkDescribes(existing.table());
        List<String> columns = query.output().stream().map(Attribute::name).toList();
        if (columns.size() != existing.schema().size()) {
            throw name.error(
                    "21S01", name + " has " + existing.schema().size() + " columns, but got " + columns.size());
        }
        Map<String, String> options = WriteRequest.copy(source.options());
        options.remove("path");
        columns.forEach(column -> Declarations.column(column, existing.schema(), name));
        Insert.Clauses byName = new Insert.Clauses(true, false, null);
        return new Insert(lasting, List.of(), query, false, List.of(), options, byName).write(session, cancellation);
    }

    /** What the writer says of the table must be so. */
    private void checkDescribes(@Nullable Table table) {
        List<String> given = source.partitionColumns().stream().map(Names::key).toList();
        List<String> actual = table == null ? List.of() : table.partitionColumns();
        if (!given.isEmpty() && !given.equals(actual.stream().map(Names::key).toList())) {
            throw name.error("42K04", "Cannot append to " + name + ": its partition columns are " + actual);
        }
        TableLocation location = table == null ? null : table.location();
        if (location != null && source.format() != null && !location.format().equals(source.format())) {
            throw name.error(
                    "42K04", "Cannot append " + source.format() + " to " + name + ", which is " + location.format());
        }
        String path = source.options().get("path");
        if (path != null
                && !(location != null
                        && location.path()
                                .normalize()
                                .equals(FileReading.path(path).normalize()))) {
            throw name.error("42K04", "Cannot append to " + name + ": it does not lie at " + path);
        }
    }
}
