package dev.sinter.command;

import dev.sinter.analysis.ParameterTyping;
import dev.sinter.cast.StoreAssignment;
import dev.sinter.context.Cancellation;
import dev.sinter.context.Dialect;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.NamedExpression;
import dev.sinter.function.text.LimitedText;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.TableRelation;
import dev.sinter.plan.TableWrite;
import dev.sinter.storage.MemoryTable;
import dev.sinter.table.Table;
import dev.sinter.text.Names;
import dev.sinter.transaction.Transaction;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * INSERT INTO or OVERWRITE, with the session's store assignment. Columns that a list leaves out get their default; an
 * empty list means all.
 */
public record Insert(
        TableName target,
        List<String> columns,
        LogicalPlan query,
        boolean overwrite,
        List<PartitionValue> partition,
        Map<String, String> options,
        Clauses clauses)
        implements Write {
    /** BY NAME, the IF NOT EXISTS of a partition, and the condition of REPLACE WHERE. */
    public record Clauses(
            boolean byName, boolean ifNotExists, @Nullable Expression replaced) {
        public static final Clauses NONE = new Clauses(false, false, null);
    }

    /** An INSERT by position that is sure to run. */
    public Insert(
            TableName target,
            List<String> columns,
            LogicalPlan query,
            boolean overwrite,
            List<PartitionValue> partition,
            Map<String, String> options) {
        this(target, columns, query, overwrite, partition, options, Clauses.NONE);
    }

    /** An INSERT without a PARTITION clause or a writer's options. */
    public Insert(TableName target, List<String> columns, LogicalPlan query, boolean overwrite) {
        this(target, columns, query, overwrite, List.of(), Map.of());
    }

    @Override
    public long write(Environment session, Cancellation cancellation, Transaction transaction) {
        TableName name = target.claim(session, cancellation, transaction);
        Table written = name.insertable(session.catalog());
        TableName.willChange(written.resource(), transaction);
        return new TableInsert(into(name), written, session, cancellation).run();
    }

    private Insert into(TableName name) {
        return new Insert(name, columns, query, overwrite, partition, options, clauses);
    }

    @Override
    public List<TableWrite> plans(Environment session, Cancellation cancellation) {
        TableName name = target.open(session, cancellation);
        return List.of(
                new TableInsert(into(name), name.insertable(session.catalog()), session, cancellation).explained());
    }

    /** Runs the query, and gives an insert of its rows that is left with nothing to fail on. Their table joins {@code scratch}. */
    Insert computed(Environment session, Cancellation cancellation, List<MemoryTable> scratch) {
        TableName name = target.open(session, cancellation);
        Table table = name.insertable(session.catalog());
        LogicalPlan rows = new TableInsert(into(name), table, session, cancellation).checkedRows();
        MemoryTable staged = new MemoryTable(table.schema());
        scratch.add(staged);
        session.load(rows, staged, cancellation);
        Set<String> fixed = new HashSet<>();
        for (PartitionValue column : partition) {
            if (column.value() != null) {
                fixed.add(Names.key(column.column()));
            }
        }
        List<NamedExpression> free = new ArrayList<>(rows.output());
        free.removeIf(column -> fixed.contains(Names.key(column.name())));
        LogicalPlan kept = new Project(free, new TableRelation("staged", staged, rows.output()));
        return new Insert(
                target,
                List.of(),
                kept,
                overwrite,
                partition,
                options,
                new Clauses(false, clauses.ifNotExists(), clauses.replaced()));
    }

    /** The target's columns as they are now. */
    public Schema targetSchema(Environment session) {
        return target.open(session, new Cancellation())
                .insertable(session.catalog())
                .schema();
    }

    /** The query with a value for each DEFAULT, and whose open parameters know the columns that they are stored in. */
    public LogicalPlan queryFor(Schema table, Environment session, Cancellation cancellation) {
        if (clauses.byName()) {
            return query;
        }
        DefaultValues defaults =
                new DefaultValues(target.definitionIn(session.catalog()).notes(), session, cancellation);
        return ParameterTyping.expecting(defaults.fillIn(query, storedFields(table)), storedTypes(table));
    }

    /** The types of the columns that the query fills, in its order; void for a name that {@link #conform} refuses. */
    public List<DataType> storedTypes(Schema table) {
        return new Schema(storedFields(table)).types();
    }

    private List<Field> storedFields(Schema table) {
        Map<String, Field> fields = new LinkedHashMap<>();
        table.fields().forEach(field -> fields.put(Names.key(field.name()), field));
        partition.stream()
                .filter(each -> each.value() != null)
                .forEach(each -> fields.remove(Names.key(each.column())));
        return columns.isEmpty()
                ? List.copyOf(fields.values())
                : columns.stream()
                        .map(name -> fields.getOrDefault(Names.key(name), new Field(name, AtomicType.NULL)))
                        .toList();
    }

    LogicalPlan conform(LogicalPlan rows, Schema schema, Dialect dialect) {
        List<Attribute> given = rows.output();
        List<Field> named = columns.isEmpty() ? schema.fields() : namedFields(schema);
        if (given.size() != named.size()) {
            throw target.error(
                            "21S01",
                            "INSERT into " + target + " needs " + named.size() + " columns, but got " + given.size())
                    .named(
                            given.size() < named.size()
                                    ? "INSERT_COLUMN_ARITY_MISMATCH.NOT_ENOUGH_DATA_COLUMNS"
                                    : "INSERT_COLUMN_ARITY_MISMATCH.TOO_MANY_DATA_COLUMNS");
        }
        List<NamedExpression> stored = new ArrayList<>();
        for (Field field : schema.fields()) {
            int position = named.indexOf(field);
            Expression value = position < 0 ? Literal.nullOf(field.type()) : given.get(position);
            if (!StoreAssignment.allows(value.type(), field.type(), dialect)) {
                throw target.error(
                                "42K09",
                                "The column " + Names.quote(field.name()) + " of " + target + " is "
                                        + field.type().sql() + ", and cannot store "
                                        + value.type().sql() + " without a CAST")
                        .named("INCOMPATIBLE_DATA_FOR_TABLE.CANNOT_SAFELY_CAST");
            }
            value = StoreAssignment.cast(value, field.type(), dialect);
            if (field.limit() != null) {
                value = LimitedText.stored(value, field.limit(), field.name());
            }
            stored.add(new Alias(value.at(target.origin()), field.name()));
        }
        return new Project(stored, rows);
    }

    private List<Field> namedFields(Schema schema) {
        Map<String, Field> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (Field field : schema.fields()) {
            byName.put(field.name(), field);
        }
        List<Field> named = new ArrayList<>();
        for (String column : columns) {
            Field field = byName.get(column);
            if (field == null) {
                String hint = Names.suggest(column, byName.keySet());
                throw target.error("42703", target + " has no column " + Names.quote(column) + hint)
                        .named("UNRESOLVED_COLUMN.WITH_SUGGESTION");
            }
            if (named.contains(field)) {
                throw target.error("42711", "INSERT names the column " + Names.quote(column) + " twice");
            }
            named.add(field);
        }
        return named;
    }
}
