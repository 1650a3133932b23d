package dev.sinter.command;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.Select;
import dev.sinter.analysis.unresolved.SetOperation;
import dev.sinter.analysis.unresolved.UnresolvedCast;
import dev.sinter.analysis.unresolved.UnresolvedFilter;
import dev.sinter.analysis.unresolved.UnresolvedJoin;
import dev.sinter.context.Cancellation;
import dev.sinter.context.Dialect;
import dev.sinter.expression.Alias;
import dev.sinter.expression.And;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.NamedExpression;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.TableRelation;
import dev.sinter.plan.TableWrite;
import dev.sinter.storage.MemoryTable;
import dev.sinter.table.IfExists;
import dev.sinter.table.Table;
import dev.sinter.table.TableWriter;
import dev.sinter.table.WriteRequest;
import dev.sinter.text.Names;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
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
    private final List<String> columns;
    private final Map<String, Value> fixed = new LinkedHashMap<>();

    TableInsert(Insert insert, Table table, Environment session, Cancellation cancellation) {
        this.insert = insert;
        this.table = table;
        this.session = session;
        this.cancellation = cancellation;
        this.schema = table.schema();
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
                fixed.put(field.name(), constant(named.value(), field));
            }
        }
    }

    private Field field(String name) {
        return schema.field(schema.indexOf(name));
    }

    private Value constant(Expression written, Field field) {
        LogicalPlan analyzed = session.analyzer(cancellation)
                .analyze(new Select(List.of(new UnresolvedCast(written, field.type())), LocalRelation.oneRow()));
        Value value = new Value();
        session.read(
                analyzed,
                batch -> value.copyFrom(
                        batch.columns[0].read(0, new Value()), field.type().layout()),
                cancellation);
        return value;
    }

    /** The query's rows with the fixed values, as the table stores them. */
    private LogicalPlan rows() {
        LogicalPlan rows = session.analyzer(cancellation).analyze(insert.queryFor(schema));
        Dialect dialect = session.settings().dialect();
        if (fixed.isEmpty()) {
            return insert.conform(rows, schema, dialect);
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
        return new Insert(insert.target(), names, rows, false).conform(new Project(values, rows), schema, dialect);
    }

    /** Writes the rows, and counts them. */
    long run() {
        LogicalPlan rows = rows();
        WriteRequest request = request(rows);
        List<String> external = table.externalName();
        if (external != null) {
            return writeExternal(external, request, rows);
        }
        TableWriter writer = writer(request);
        return writer == null
                ? replacePartitions(request, rows)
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
                ? stage(rows, new MemoryTable(schema))
                : new TableWrite(insert.target().toString(), writer, rows);
    }

    /** As {@link #rows}, after refusing a table that could not take them. */
    LogicalPlan checkedRows() {
        return table.externalName() == null ? explained().child() : rows();
    }

    private WriteRequest request(LogicalPlan rows) {
        IfExists ifExists = insert.overwrite() ? IfExists.REPLACE : IfExists.APPEND;
        return new WritePlans(session).request(insert.target().toString(), ifExists, fixed, insert.options(), rows);
    }

    /** Null if the table can replace only all its rows, and is asked to keep some partitions. */
    private @Nullable TableWriter writer(WriteRequest request) {
        TableWriter writer;
        try {
            writer = table.writer(request);
        } catch (SinterException e) {
            throw e.at(insert.target().origin());
        }
        if (writer == null && !(insert.overwrite() && table.writer(WriteRequest.of(IfExists.REPLACE)) != null)) {
            throw insert.target().notWritable("INSERT");
        }
        return writer;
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

    private TableWrite stage(LogicalPlan rows, MemoryTable staged) {
        return new TableWrite("the new partitions of " + insert.target(), staged.appender(), rows);
    }

    /** Writes the table afresh, from the rows of the partitions that stay and the new ones. */
    private long replacePartitions(WriteRequest request, LogicalPlan rows) {
        MemoryTable staged = new MemoryTable(schema);
        long count = session.write(stage(rows, staged), cancellation);
        LogicalPlan old = TableRelation.of("old", table);
        LogicalPlan fresh = TableRelation.of("fresh", staged);
        boolean dynamic = request.mode(columns.size()) == IfExists.REPLACE_WRITTEN;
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
            session.write(
                    new TableWrite(
                            request.table(),
                            Objects.requireNonNull(table.writer(WriteRequest.of(IfExists.REPLACE))),
                            session.analyzer(cancellation).analyze(all)),
                    cancellation);
        } finally {
            staged.truncate();
        }
        return count;
    }
}
