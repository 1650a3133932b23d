package dev.sinter.command;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.Select;
import dev.sinter.analysis.unresolved.SetOperation;
import dev.sinter.analysis.unresolved.UnresolvedCast;
import dev.sinter.analysis.unresolved.UnresolvedFilter;
import dev.sinter.analysis.unresolved.UnresolvedJoin;
import dev.sinter.catalog.ExternalTable;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Alias;
import dev.sinter.expression.And;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.NamedExpression;
import dev.sinter.files.FileTable;
import dev.sinter.files.access.FileOptions;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.TableRelation;
import dev.sinter.storage.MemoryTable;
import dev.sinter.storage.RowSupply;
import dev.sinter.table.IfExists;
import dev.sinter.table.Table;
import dev.sinter.text.Names;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.vector.Value;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What partition columns mean to INSERT, for tables in memory and on files alike. */
final class TablePartitions {
    private final Insert insert;
    private final Environment session;
    private final Cancellation cancellation;
    private final Schema schema;
    private final List<String> columns;
    private final Map<String, Value> fixed = new LinkedHashMap<>();

    TablePartitions(Insert insert, Table table, Environment session, Cancellation cancellation) {
        this.insert = insert;
        this.session = session;
        this.cancellation = cancellation;
        this.schema = table.schema();
        this.columns = columnsOf(table);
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
                fixed.put(field.name(), constant(named.value(), field));
            }
        }
    }

    static List<String> columnsOf(@Nullable Table table) {
        if (table instanceof FileTable files) {
            return files.partitionColumns().stream().map(Field::name).toList();
        }
        if (table instanceof ExternalTable external) {
            return external.partitionColumns();
        }
        return table instanceof MemoryTable memory ? memory.partitionColumns() : List.of();
    }

    /** As in Spark, a table's partition columns come last. */
    static Schema reordered(Schema schema, List<String> columns) {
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

    private Field field(String name) {
        return schema.field(schema.indexOf(name));
    }

    private Value constant(Expression written, Field field) {
        LogicalPlan analyzed = session.analyzer(cancellation)
                .analyze(new Select(List.of(new UnresolvedCast(written, field.type())), LocalRelation.oneRow()));
        Value value = new Value();
        RowSupply rows = session.rows(analyzed, cancellation);
        try {
            rows.inOrder(batch -> value.copyFrom(
                    batch.columns[0].read(0, new Value()), field.type().layout()));
        } finally {
            rows.context().memory().close();
        }
        return value;
    }

    /** The query's rows with the fixed values, as the table stores them. */
    LogicalPlan rows() {
        LogicalPlan rows = session.analyzer(cancellation).analyze(insert.queryFor(schema));
        ZoneId zone = session.settings().timeZone();
        if (fixed.isEmpty()) {
            return insert.conform(rows, schema, zone);
        }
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
                            "INSERT into " + insert.target() + " needs " + names.size()
                                    + " columns besides those that PARTITION fixes, but got "
                                    + rows.output().size());
        }
        List<NamedExpression> values = new ArrayList<>(rows.output());
        fixed.forEach((name, value) -> {
            names.add(name);
            values.add(new Alias(new Literal(value, field(name).type()), name));
        });
        return new Insert(insert.target(), names, rows, false).conform(new Project(values, rows), schema, zone);
    }

    /** Where the rows of a table of files are written. */
    static Path folderOf(FileTable table, TableName name) {
        if (!table.isOnePath()) {
            throw name.error("42809", name + " is not one folder, and cannot be written");
        }
        return table.paths().get(0);
    }

    long writeFiles(FileTable table) {
        Path path = folderOf(table, insert.target());
        if (insert.options().containsKey("path")) {
            throw FileOptions.invalid("path", "cannot be set for a table that exists");
        }
        Map<String, String> options = FileWriting.copy(table.request().options());
        options.putIfAbsent("timeZone", table.zone().getId());
        options.putAll(insert.options());
        DataSource source = new DataSource(table.formatName(), options, columns);
        IfExists ifExists = insert.overwrite() ? IfExists.REPLACE : IfExists.APPEND;
        return new FileWriting(session, cancellation).folder(path, source, rows(), schema, ifExists, fixed);
    }

    long writeExternal(ExternalTable table) {
        Map<String, Literal> values = new LinkedHashMap<>();
        fixed.forEach(
                (name, value) -> values.put(name, new Literal(value, field(name).type())));
        IfExists replacing = isDynamic() ? IfExists.REPLACE_WRITTEN : IfExists.REPLACE;
        return new RemoteWrite(
                        RemoteWrite.Kind.INSERT,
                        table.fullName(),
                        new DataSource(null, insert.options(), columns),
                        insert.overwrite() ? replacing : IfExists.APPEND,
                        insert.overwrite() ? values : Map.of())
                .run(rows(), session, cancellation);
    }

    /** Whether an overwrite leaves some partitions alone. */
    boolean keepsSome() {
        return !fixed.isEmpty() || isDynamic();
    }

    private boolean isDynamic() {
        return fixed.size() < columns.size() && new FileWriting(session, cancellation).isDynamic(insert.options());
    }

    /** Replaces some partitions of a table in memory. */
    long replaceIn(MemoryTable table) {
        MemoryTable staged = new MemoryTable(schema);
        long count = session.load(rows(), staged, cancellation);
        LogicalPlan old = TableRelation.of("old", table);
        LogicalPlan fresh = TableRelation.of("fresh", staged);
        boolean dynamic = isDynamic();
        Expression same = Literal.TRUE;
        for (String column : dynamic ? columns : fixed.keySet()) {
            int ordinal = schema.indexOf(column);
            Expression other = dynamic
                    ? fresh.output().get(ordinal)
                    : new Literal(
                            Objects.requireNonNull(fixed.get(column)),
                            field(column).type());
            same = And.of(List.of(same, Comparison.nullSafeEqual(old.output().get(ordinal), other)));
        }
        LogicalPlan kept = dynamic
                ? new UnresolvedJoin(JoinType.LEFT_ANTI, old, fresh, same)
                : new UnresolvedFilter(CaseWhen.of(same, Literal.FALSE, Literal.TRUE), old);
        LogicalPlan all =
                new SetOperation(SetOperation.Kind.UNION, true, List.of(kept, TableRelation.of("fresh", staged)));
        try {
            Rewrite.run(table, session.analyzer(cancellation).analyze(all), session, cancellation);
        } finally {
            staged.truncate();
        }
        return count;
    }
}
