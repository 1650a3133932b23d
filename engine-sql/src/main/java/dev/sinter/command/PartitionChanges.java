package dev.sinter.command;

import dev.sinter.analysis.unresolved.Select;
import dev.sinter.analysis.unresolved.UnresolvedFilter;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.TableDefinition;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.Or;
import dev.sinter.files.access.Disk;
import dev.sinter.files.access.FileAccess;
import dev.sinter.files.access.Locations;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.TableRelation;
import dev.sinter.table.IfExists;
import dev.sinter.table.Table;
import dev.sinter.table.TableLocation;
import dev.sinter.table.TableWriter;
import dev.sinter.table.WriteRequest;
import dev.sinter.vector.Value;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The alterations of partitions. Rows in memory are deleted or changed. Files never are: the table only looks elsewhere. */
public final class PartitionChanges {
    private PartitionChanges() {}

    /** A PARTITION clause with its LOCATION. */
    public record Placed(
            List<PartitionValue> values, @Nullable String location) {}

    /** ADD PARTITION. A folder counts before it is declared, so declaring it then is no error. */
    public record Add(List<Placed> added, boolean ifNotExists) implements Alteration {
        @Override
        public CatalogEntry apply(Altering statement) {
            Partitions partitions = statement.partitions("ADD PARTITION");
            Table table = statement.table("ADD PARTITION");
            Map<List<Literal>, TableDefinition.Partition> declared = partitions.declared();
            boolean hasFolders = table.deleter() == null;
            boolean asksForRows = !hasFolders || added.stream().anyMatch(placed -> placed.location() != null);
            Set<List<Literal>> filled = asksForRows ? partitions.filled() : Set.of();
            for (Placed placed : added) {
                List<Literal> partition = partitions.one(placed.values());
                if (declared.containsKey(partition) || (!hasFolders && filled.contains(partition))) {
                    if (!ifNotExists) {
                        throw partitions.taken(partition);
                    }
                } else {
                    Path present = filled.contains(partition) ? partitions.folder(partition) : null;
                    if (present != null
                            && placed.location() != null
                            && !resolve(placed.location(), table).equals(present.normalize())) {
                        throw statement
                                .name()
                                .error(
                                        "428FT",
                                        "The partition " + partitions.folderName(partition) + " of " + statement.name()
                                                + " has files in another folder, which would be hidden; use SET LOCATION");
                    }
                    table = place(partition, placed.location(), table, declared, statement);
                }
            }
            return partitions.declaring(declared).withTable(table);
        }
    }

    /** PARTITION ... SET LOCATION. */
    public record Move(Placed placed) implements Alteration {
        @Override
        public CatalogEntry apply(Altering statement) {
            Partitions partitions = statement.partitions("SET LOCATION");
            List<Literal> partition = partitions.existing(placed.values());
            Table table = statement.table("SET LOCATION");
            if (table.deleter() != null && partitions.filled().contains(partition)) {
                throw statement.name().unsupported("SET LOCATION on a partition that has rows in memory");
            }
            Map<List<Literal>, TableDefinition.Partition> declared = partitions.declared();
            table = place(partition, placed.location(), table, declared, statement);
            return partitions.declaring(declared).withTable(table);
        }
    }

    /** DROP PARTITION, whose clauses may leave columns out. */
    public record Remove(List<List<PartitionValue>> clauses, boolean ifExists) implements Alteration {
        @Override
        public CatalogEntry apply(Altering statement) {
            Partitions partitions = statement.partitions("DROP PARTITION");
            Set<List<Literal>> all = partitions.all();
            Map<List<Literal>, TableDefinition.Partition> declared = partitions.declared();
            List<Partitions.Selection> selections = new ArrayList<>();
            List<Value[]> dropped = new ArrayList<>();
            for (List<PartitionValue> clause : clauses) {
                Partitions.Selection selection = partitions.select(clause);
                List<List<Literal>> matches =
                        all.stream().filter(selection::matches).toList();
                if (matches.isEmpty() && !ifExists) {
                    throw partitions.notFound(selection);
                }
                matches.forEach(declared::remove);
                matches.forEach(partition -> dropped.add(Partitions.valuesOf(partition)));
                selections.add(selection);
            }
            if (dropped.isEmpty()) {
                return statement.entry();
            }
            Table rest = statement.table("DROP PARTITION").withoutPartitions(dropped, statement.newContext());
            if (rest != null) {
                return partitions.declaring(declared).withTable(rest);
            }
            delete(selections, partitions, "DROP PARTITION", statement);
            return partitions.declaring(declared);
        }
    }

    /** TRUNCATE of a partitioned table, or of some partitions. They stay, without rows. */
    public record Empty(List<PartitionValue> clause) implements Alteration {
        @Override
        public CatalogEntry apply(Altering statement) {
            Partitions partitions = statement.partitions("TRUNCATE");
            Partitions.Selection selection = partitions.select(clause);
            Map<List<Literal>, TableDefinition.Partition> declared = partitions.declared();
            List<List<Literal>> matches =
                    partitions.all().stream().filter(selection::matches).toList();
            if (matches.isEmpty() && !selection.values().isEmpty()) {
                throw partitions.notFound(selection);
            }
            matches.forEach(partition -> declared.putIfAbsent(partition, partitions.declaration(partition, null)));
            delete(List.of(selection), partitions, "TRUNCATE", statement);
            return partitions.declaring(declared);
        }
    }

    /** PARTITION ... RENAME TO PARTITION. */
    public record Relabel(List<PartitionValue> from, List<PartitionValue> to) implements Alteration {
        @Override
        public CatalogEntry apply(Altering statement) {
            Partitions partitions = statement.partitions("RENAME TO PARTITION");
            List<Literal> old = partitions.existing(from);
            List<Literal> next = partitions.one(to);
            if (partitions.all().contains(next)) {
                throw partitions.taken(next);
            }
            Map<List<Literal>, TableDefinition.Partition> declared = partitions.declared();
            TableDefinition.Partition was = declared.remove(old);
            Table table = statement.table("RENAME TO PARTITION");
            Table rest = table.withoutPartitions(
                    Collections.singletonList(Partitions.valuesOf(old)), statement.newContext());
            if (rest == null) {
                rewrite(next, partitions, table, statement);
                declared.put(next, partitions.declaration(next, was == null ? null : was.location()));
                return partitions.declaring(declared);
            }
            Path folder = partitions.folder(old);
            rest = place(next, folder == null ? null : Locations.text(folder), rest, declared, statement);
            return partitions.declaring(declared).withTable(rest);
        }

        private void rewrite(List<Literal> next, Partitions partitions, Table table, Altering statement) {
            TableWriter writer = table.writer(WriteRequest.of(IfExists.REPLACE));
            if (writer == null) {
                throw statement.name().notWritable("RENAME TO PARTITION");
            }
            LogicalPlan rows = TableRelation.of(statement.entry().name(), table);
            Expression renamed = partitions.holds(partitions.select(from), rows);
            List<Expression> columns = new ArrayList<>(rows.output());
            for (int level = 0; level < next.size(); level++) {
                int ordinal = table.schema().indexOf(table.partitionColumns().get(level));
                Attribute column = rows.output().get(ordinal);
                columns.set(ordinal, new Alias(CaseWhen.of(renamed, next.get(level), column), column.name()));
            }
            RowChecks checks =
                    RowChecks.of(table, statement.definition(), statement.session(), statement.cancellation());
            statement.write(new Select(columns, rows), table, checks.before(writer));
        }
    }

    /**
     * REPAIR TABLE and RECOVER PARTITIONS.
     *
     * @param adds whether folders that were dropped count again
     * @param drops whether declared partitions that have no files go
     */
    public record Recover(boolean adds, boolean drops) implements Alteration {
        @Override
        public CatalogEntry apply(Altering statement) {
            Table table = statement.table("REPAIR TABLE");
            if (table.partitionColumns().isEmpty()) {
                throw statement
                        .name()
                        .error("42809", statement.name() + " has no partitions to recover")
                        .named("NOT_A_PARTITIONED_TABLE");
            }
            Partitions partitions = statement.partitions("REPAIR TABLE");
            Map<List<Literal>, TableDefinition.Partition> declared = partitions.declared();
            if (drops && table.deleter() == null) {
                Set<List<Literal>> filled = partitions.filled();
                declared.entrySet()
                        .removeIf(each -> each.getValue().location() == null && !filled.contains(each.getKey()));
            }
            return partitions.declaring(declared).withTable(adds ? table.withAllPartitions() : table);
        }
    }

    /** Declares a partition, and gives a table that reads it. */
    private static Table place(
            List<Literal> partition,
            @Nullable String location,
            Table table,
            Map<List<Literal>, TableDefinition.Partition> declared,
            Altering statement) {
        Partitions partitions = statement.partitions("PARTITION");
        Path folder = location == null ? null : resolve(location, table);
        Path usual = partitions.usualFolder(partition);
        folder = folder != null && usual != null && folder.equals(usual.normalize()) ? null : folder;
        declared.put(partition, partitions.declaration(partition, folder == null ? null : Locations.text(folder)));
        Table reading = table.withPartition(Partitions.valuesOf(partition), folder, statement.newContext());
        if (reading == null && folder != null && !isVacant(folder, statement)) {
            throw statement
                    .name()
                    .unsupported("a partition of files in a table in memory; give the table a LOCATION too");
        }
        return reading == null ? table : reading;
    }

    /** As in Spark, a relative location lies within the table's. */
    private static Path resolve(String location, Table table) {
        TableLocation root = table.location();
        boolean absolute = location.matches("(?s)([/\\\\]|[A-Za-z][A-Za-z0-9+.-]*:).*");
        return FileReading.path(root == null || absolute ? location : Locations.text(root.path()) + "/" + location)
                .normalize();
    }

    private static boolean isVacant(Path folder, Altering statement) {
        FileAccess.of(statement.session().settings()).check(folder);
        try {
            return !Disk.exists(folder)
                    || (Disk.isFolder(folder) && Disk.entries(folder).isEmpty());
        } catch (IOException e) {
            throw Disk.failure(folder, e);
        }
    }

    private static void delete(
            List<Partitions.Selection> selections, Partitions partitions, String verb, Altering statement) {
        Table table = statement.table(verb);
        TableWriter deleter = table.deleter();
        if (deleter == null) {
            throw statement.name().notWritable(verb);
        }
        if (selections.stream().anyMatch(selection -> selection.values().isEmpty())) {
            Truncate.deleteAll(deleter, statement.session(), statement.cancellation());
            return;
        }
        LogicalPlan rows = TableRelation.of(statement.entry().name(), Objects.requireNonNull(table.withRowIds()));
        List<Expression> goes = new ArrayList<>();
        selections.forEach(selection -> goes.add(partitions.holds(selection, rows)));
        LogicalPlan ids =
                new Select(List.of(rows.output().get(table.schema().size())), new UnresolvedFilter(Or.of(goes), rows));
        statement.write(ids, table, Objects.requireNonNull(table.changer(true)));
    }
}
