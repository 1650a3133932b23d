package dev.sinter.command;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.FieldsByName;
import dev.sinter.analysis.unresolved.Select;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.EntryName;
import dev.sinter.catalog.TableDefinition;
import dev.sinter.coercion.Widening;
import dev.sinter.context.Cancellation;
import dev.sinter.context.Dialect;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.TableWrite;
import dev.sinter.table.IfExists;
import dev.sinter.table.Table;
import dev.sinter.table.TableWriter;
import dev.sinter.table.WriteRequest;
import dev.sinter.text.Names;
import dev.sinter.transaction.Transaction;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An INSERT whose table has been looked up: its rows as the table stores them, and what PARTITION means for them. */
final class TableInsert {
    private final Insert insert;
    private final Table table;
    private final Environment session;
    private final Cancellation cancellation;
    private final Schema schema;
    private final TableDefinition definition;
    private final List<String> columns;
    private final Map<String, Value> fixed = new LinkedHashMap<>();

    TableInsert(Insert insert, Table table, Environment session, Cancellation cancellation) {
        this.insert = insert;
        this.table = table;
        this.session = session;
        this.cancellation = cancellation;
        this.schema = table.schema();
        this.definition = insert.target().definitionIn(session.catalog());
        this.columns = table.partitionColumns();
        Set<String> seen = new HashSet<>();
        for (PartitionValue named : insert.partition()) {
            String key = Names.key(named.column());
            if (columns.stream().map(Names::key).noneMatch(key::equals)) {
                throw insert.target()
                        .error("42703", insert.target() + " has no partition column " + Names.quote(named.column()));
            }
            if (!seen.add(key)) {
                throw insert.target().error("42711", "PARTITION names " + Names.quote(named.column()) + " twice");
            }
            if (named.value() != null) {
                Field field = field(named.column());
                fixed.put(
                        field.name(),
                        StoredConstant.ofPartition(named.value(), field, session, cancellation)
                                .value());
            }
        }
    }

    private Field field(String name) {
        return schema.field(schema.indexOf(name));
    }

    /** The query's rows with the fixed values and the defaults, as the table stores them. */
    private LogicalPlan rows() {
        LogicalPlan rows = session.analyzer(cancellation).analyze(insert.queryFor(schema, session, cancellation));
        Dialect dialect = session.settings().dialect();
        boolean byName = insert.clauses().byName();
        if (fixed.isEmpty()
                && !byName
                && (insert.columns().isEmpty() || definition.notes().defaults().isEmpty())) {
            return insert.conform(rows, schema, dialect);
        }
        List<String> names = byName ? namesOf(rows) : positionalNames(rows);
        List<Expression> values = new ArrayList<>();
        for (Attribute column : rows.output()) {
            values.add(byName ? withFieldsByName(column) : column);
        }
        fixed.forEach((name, value) -> {
            names.add(name);
            values.add(new Alias(new Literal(value, field(name).type()), name));
        });
        DefaultValues defaults = new DefaultValues(definition.notes(), session, cancellation);
        for (Field field : schema.fields()) {
            Expression value = names.stream().anyMatch(field.name()::equalsIgnoreCase) ? null : defaults.of(field);
            if (value != null) {
                names.add(field.name());
                values.add(new Alias(value, field.name()));
            }
        }
        LogicalPlan all = session.analyzer(cancellation).analyze(new Select(values, rows));
        return new Insert(insert.target(), names, all, false).conform(all, schema, dialect);
    }

    private List<String> positionalNames(LogicalPlan rows) {
        List<String> names = new ArrayList<>(insert.columns());
        if (names.isEmpty()) {
            schema.fields().stream()
                    .map(Field::name)
                    .filter(name -> !fixed.containsKey(name))
                    .forEach(names::add);
        }
        if (names.size() != rows.output().size()) {
            throw insert.target()
                    .error(
                            "21S01",
                            "INSERT into " + insert.target() + " needs " + names.size() + " columns"
                                    + (fixed.isEmpty() ? "" : " besides those that PARTITION fixes") + ", but got "
                                    + rows.output().size())
                    .named(
                            rows.output().size() < names.size()
                                    ? "INSERT_COLUMN_ARITY_MISMATCH.NOT_ENOUGH_DATA_COLUMNS"
                                    : "INSERT_COLUMN_ARITY_MISMATCH.TOO_MANY_DATA_COLUMNS");
        }
        return names;
    }

    private List<String> namesOf(LogicalPlan rows) {
        List<String> names = new ArrayList<>();
        for (Attribute column : rows.output()) {
            if (Widening.indexOf(schema.fields(), column.name()) < 0) {
                throw insert.target()
                        .error(
                                "KD000",
                                Declarations.noColumn(List.of(column.name()), schema.fields(), insert.target())
                                        .reason())
                        .named("INCOMPATIBLE_DATA_FOR_TABLE.EXTRA_COLUMNS");
            }
            names.add(column.name());
        }
        return names;
    }

    private Expression withFieldsByName(Attribute column) {
        Expression value = FieldsByName.convert(
                column, column.type(), field(column.name()).type(), List.of(column.name()), (path, given, wanted) -> {
                    String name = path.get(path.size() - 1);
                    if (given.size() != wanted.size() || Widening.indexOf(given.fieldList(), name) < 0) {
                        throw insert.target()
                                .error(
                                        "KD000",
                                        Names.quote(path.subList(0, path.size() - 1)) + " of " + insert.target()
                                                + " is " + wanted.sql() + ", and BY NAME cannot fill it from "
                                                + given.sql());
                    }
                    return name;
                });
        return value.equals(column) ? column : new Alias(value, column.name());
    }

    /** Writes the rows, and counts them. */
    long run() {
        LogicalPlan rows = rows();
        if (insert.clauses().ifNotExists()
                && partitions().all().contains(partitions().one(insert.partition()))) {
            return 0;
        }
        WriteRequest request = request(rows);
        long count = write(request, rows);
        boolean namesOne = !fixed.isEmpty() && fixed.size() == columns.size();
        boolean endsSome = insert.overwrite() && !definition.partitions().isEmpty();
        if (namesOne ? count == 0 && table.externalName() == null : endsSome) {
            updateDeclared(request, namesOne);
        }
        return count;
    }

    private Partitions partitions() {
        CatalogEntry entry = insert.target().ownFrom(session.catalog(), "IF NOT EXISTS");
        return new Partitions(insert.target(), entry, "INSERT with PARTITION", session, cancellation);
    }

    /** A partition that is named exists even without rows, and an overwrite ends those that it replaces. */
    private void updateDeclared(WriteRequest request, boolean namesOne) {
        if (!Partitions.canList(table, definition)) {
            return;
        }
        Partitions partitions = partitions();
        Map<List<Literal>, TableDefinition.Partition> declared = partitions.declared();
        if (namesOne) {
            List<Literal> partition = partitions.one(insert.partition());
            declared.putIfAbsent(partition, partitions.declaration(partition, null));
        } else if (request.mode(columns.size()) == IfExists.REPLACE) {
            declared.keySet().removeIf(partitions.select(insert.partition())::matches);
        }
        List<TableDefinition.Partition> next = List.copyOf(declared.values());
        List<TableDefinition.Partition> before = definition.partitions();
        if (next.equals(before)) {
            return;
        }
        EntryName id = insert.target().getFrom(session.catalog()).id();
        // Another INSERT may have declared some since.
        Runnable update = () -> session.catalog().redefine(id, now -> {
            Set<TableDefinition.Partition> all = new LinkedHashSet<>(now.partitions());
            before.stream().filter(partition -> !next.contains(partition)).forEach(all::remove);
            next.stream().filter(partition -> !before.contains(partition)).forEach(all::add);
            return now.withPartitions(List.copyOf(all));
        });
        if (table.resource() == null) {
            update.run();
        } else {
            Objects.requireNonNull(Transaction.of(cancellation)).onCommit(update);
        }
    }

    private long write(WriteRequest request, LogicalPlan rows) {
        List<String> external = table.externalName();
        if (external != null && insert.clauses().replaced() == null) {
            return writeExternal(external, request, rows);
        }
        TableWriter writer = writer(request);
        return writer == null
                ? replacement().run(request, rows)
                : session.write(new TableWrite(request.table(), writer, rows), cancellation);
    }

    /** The write that runs the statement's query. */
    TableWrite explained() {
        if (table.externalName() != null) {
            throw RemoteWrite.notExplained();
        }
        LogicalPlan rows = rows();
        TableWriter writer = writer(request(rows));
        return writer == null
                ? replacement().explained(request(rows), rows)
                : new TableWrite(insert.target().toString(), writer, rows);
    }

    /** As {@link #rows}, after refusing a table that could not take them. */
    LogicalPlan checkedRows() {
        LogicalPlan rows = rows();
        if (table.externalName() == null) {
            writer(request(rows));
        }
        return rows;
    }

    private WriteRequest request(LogicalPlan rows) {
        IfExists ifExists = insert.overwrite() ? IfExists.REPLACE : IfExists.APPEND;
        WriteRequest request =
                new WritePlans(session).request(insert.target().toString(), ifExists, fixed, insert.options(), rows);
        // Hive's tables know no other way to overwrite.
        String mode = definition.storage().hive() != null
                ? "dynamic"
                : WriteRequest.copy(definition.storage().options()).get(WriteRequest.OVERWRITE_MODE);
        request = mode == null ? request : request.withDefaults(Map.of(WriteRequest.OVERWRITE_MODE, mode));
        if (insert.overwrite() && definition.layout().hasTransforms() && request.isDynamic()) {
            throw insert.target().unsupported("a dynamic overwrite of a table that is partitioned by a transform");
        }
        return request;
    }

    /** Null if the table can replace only all its rows, and is asked to keep some. */
    private @Nullable TableWriter writer(WriteRequest request) {
        if (insert.clauses().replaced() != null) {
            if (table.withRowIds() == null) {
                throw insert.target().cannotChangeRows("REPLACE WHERE");
            }
            return null;
        }
        TableWriter writer;
        try {
            writer = table.writer(request);
        } catch (SinterException e) {
            throw e.at(insert.target().origin());
        }
        if (writer == null && !(insert.overwrite() && table.withRowIds() != null)) {
            throw insert.target().notWritable("INSERT");
        }
        return writer == null ? null : checks().before(writer);
    }

    private RowChecks checks() {
        return RowChecks.of(table, definition, session, cancellation);
    }

    private long writeExternal(List<String> name, WriteRequest request, LogicalPlan rows) {
        Map<String, Literal> values = new LinkedHashMap<>();
        fixed.forEach((column, value) ->
                values.put(column, new Literal(value, field(column).type())));
        return new RemoteWrite(
                        RemoteWrite.Kind.INSERT,
                        name,
                        new DataSource(null, insert.options(), columns),
                        request.mode(columns.size()),
                        insert.overwrite() ? values : Map.of())
                .run(rows, session, cancellation);
    }

    private PartialOverwrite replacement() {
        CatalogEntry entry = session.catalog().find(insert.target().parts());
        List<String> name = entry == null ? insert.target().parts() : entry.qualifiedName();
        return new PartialOverwrite(
                new ChangeTarget(insert.target(), table, definition, name),
                insert.clauses().replaced(),
                fixed,
                session,
                cancellation);
    }
}
