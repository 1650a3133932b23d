package dev.sinter.command;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.Select;
import dev.sinter.cast.Casts;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.TableDefinition;
import dev.sinter.coercion.Widening;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.And;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.TableRelation;
import dev.sinter.table.Table;
import dev.sinter.table.TableLocation;
import dev.sinter.table.TableSource;
import dev.sinter.text.Names;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.Layout;
import dev.sinter.types.Schema;
import dev.sinter.types.ops.ValueText;
import dev.sinter.vector.Value;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The partitions of a table, as one statement sees them: those that have rows or files, and those that were declared.
 * A partition is the list of its values, outermost first.
 */
final class Partitions {
    private static final String NULL_VALUE = "__HIVE_DEFAULT_PARTITION__";
    private static final String ESCAPED = "\"#%'*/:=?\\{[]^\u007F";

    /** The rows of a table in memory may have any number of values, and no budget pays for their list. */
    private static final int MAX_LISTED = 100_000;

    private final TableName name;
    private final CatalogEntry entry;
    private final Table table;
    private final Environment session;
    private final Cancellation cancellation;
    private final List<Field> columns = new ArrayList<>();

    /** The values that a PARTITION clause names, by the positions of their columns among the partition columns. */
    record Selection(Map<Integer, Literal> values) {
        boolean matches(List<Literal> partition) {
            return values.entrySet().stream()
                    .allMatch(value -> partition.get(value.getKey()).equals(value.getValue()));
        }
    }

    /** Refuses a view, and a table without partition columns. */
    Partitions(TableName name, CatalogEntry entry, String statement, Environment session, Cancellation cancellation) {
        this.name = name;
        this.entry = entry;
        this.table = name.tableOf(entry, statement);
        this.session = session;
        this.cancellation = cancellation;
        if (!canList(table, entry.definition())) {
            throw name.unsupported(statement + " on a table that is partitioned by a transform or a nested column");
        }
        for (String column : table.partitionColumns()) {
            columns.add(table.schema().field(table.schema().indexOf(column)));
        }
        if (columns.isEmpty()) {
            throw name.error("42601", name + " is not partitioned, which " + statement + " needs")
                    .named("INVALID_PARTITION_OPERATION.PARTITION_SCHEMA_IS_EMPTY");
        }
    }

    /** Whether a table's partitions have values that text can spell. */
    static boolean canList(Table table, TableDefinition definition) {
        Schema schema = table.schema();
        return !definition.layout().hasTransforms()
                && table.partitionColumns().stream()
                        .allMatch(column ->
                                schema.field(schema.indexOf(column)).type().layout() != Layout.NESTED);
    }

    /** The partitions that have some values. A column without one stands for any. */
    Selection select(List<PartitionValue> clause) {
        Map<Integer, Literal> values = new TreeMap<>();
        Set<Integer> seen = new HashSet<>();
        for (PartitionValue named : clause) {
            int level = Widening.indexOf(columns, named.column());
            if (level < 0) {
                throw name.error("428FT", name + " has no partition column " + Names.quote(named.column()));
            }
            if (!seen.add(level)) {
                throw name.error("42711", "PARTITION names " + Names.quote(named.column()) + " twice");
            }
            if (named.value() != null) {
                Field column = columns.get(level);
                // It is how SHOW PARTITIONS spells NULL.
                values.put(
                        level,
                        named.value().equals(Literal.of(NULL_VALUE))
                                ? Literal.nullOf(column.type())
                                : StoredConstant.ofPartition(named.value(), column, session, cancellation));
            }
        }
        return new Selection(values);
    }

    /** The partition that a clause names, which need not exist. */
    List<Literal> one(List<PartitionValue> clause) {
        Map<Integer, Literal> values = select(clause).values();
        if (values.size() < columns.size()) {
            throw name.error("42601", "PARTITION needs a value for each of " + table.partitionColumns());
        }
        return List.copyOf(values.values());
    }

    /** As {@link #one}, for a partition that must exist. */
    List<Literal> existing(List<PartitionValue> clause) {
        List<Literal> partition = one(clause);
        if (!all().contains(partition)) {
            throw notFound(select(clause));
        }
        return partition;
    }

    SinterException notFound(Selection selection) {
        StringJoiner values = new StringJoiner(", ", "(", ")");
        selection
                .values()
                .forEach((level, value) -> values.add(columns.get(level).name() + " = " + text(value)));
        return name.error("428FT", name + " has no partition " + values).named("PARTITIONS_NOT_FOUND");
    }

    SinterException taken(List<Literal> partition) {
        return name.error("428FT", "The partition " + folderName(partition) + " of " + name + " already exists")
                .named("PARTITIONS_ALREADY_EXIST");
    }

    Set<List<Literal>> all() {
        Set<List<Literal>> all = filled();
        all.addAll(declared().keySet());
        return all;
    }

    /** Those that have rows or files. */
    Set<List<Literal>> filled() {
        Set<List<Literal>> found = new LinkedHashSet<>();
        TableSource rows = table.snapshot(session.settings(), cancellation);
        if (rows.partitionOrdinals().size() == columns.size()) {
            rows.pruned("", values -> found.add(literals(values)));
            return found;
        }
        LogicalPlan relation = TableRelation.of(entry.name(), table);
        List<Attribute> keys = new ArrayList<>();
        columns.forEach(column -> keys.add(attribute(relation, column)));
        session.read(
                session.analyzer(cancellation).analyze(new Select(keys, relation).distinct(true)),
                batch -> {
                    for (int row = 0; row < batch.size; row++) {
                        Value[] values = Value.row(columns.size());
                        for (int level = 0; level < values.length; level++) {
                            batch.columns[level].read(row, values[level]);
                        }
                        found.add(literals(values));
                    }
                    if (found.size() > MAX_LISTED) {
                        throw name.error("54000", name + " has more than " + MAX_LISTED + " partitions to list");
                    }
                },
                cancellation);
        return found;
    }

    private List<Literal> literals(Value[] values) {
        List<Literal> partition = new ArrayList<>();
        for (int level = 0; level < columns.size(); level++) {
            DataType type = columns.get(level).type();
            partition.add(new Literal(new Value().copyFrom(values[level], type.layout()), type));
        }
        return partition;
    }

    private Attribute attribute(LogicalPlan relation, Field column) {
        return relation.output().get(table.schema().indexOf(column.name()));
    }

    /** Those that were declared, in a new map. */
    Map<List<Literal>, TableDefinition.Partition> declared() {
        Map<List<Literal>, TableDefinition.Partition> declared = new LinkedHashMap<>();
        for (TableDefinition.Partition partition : entry.definition().partitions()) {
            List<Literal> values = new ArrayList<>();
            for (int level = 0; level < columns.size(); level++) {
                String text = partition.values().get(level);
                DataType type = columns.get(level).type();
                values.add(
                        text == null
                                ? Literal.nullOf(type)
                                : Interpreter.fold(Casts.to(
                                        Literal.of(text),
                                        type,
                                        session.settings().timeZone())));
            }
            declared.put(values, partition);
        }
        return declared;
    }

    TableDefinition.Partition declaration(List<Literal> partition, @Nullable String location) {
        List<@Nullable String> values = new ArrayList<>();
        partition.forEach(value -> values.add(value.isNull() ? null : text(value)));
        return new TableDefinition.Partition(Collections.unmodifiableList(values), location);
    }

    /** The table's entry with other declared partitions. */
    CatalogEntry declaring(Map<List<Literal>, TableDefinition.Partition> declared) {
        return entry.with(entry.definition().withPartitions(List.copyOf(declared.values())));
    }

    /** Whether a row of the table, as the relation gives it, lies in a selection. It is never NULL. */
    Expression holds(Selection selection, LogicalPlan relation) {
        List<Expression> tests = new ArrayList<>(List.of(Literal.TRUE));
        selection
                .values()
                .forEach((level, value) ->
                        tests.add(Comparison.nullSafeEqual(attribute(relation, columns.get(level)), value)));
        return And.of(tests);
    }

    /** Such as {@code [year=2024, city=Oslo]}. */
    String describe(List<Literal> partition) {
        StringJoiner values = new StringJoiner(", ", "[", "]");
        for (int level = 0; level < columns.size(); level++) {
            values.add(columns.get(level).name() + "=" + text(partition.get(level)));
        }
        return values.toString();
    }

    /** Such as {@code year=2024/city=Oslo}. */
    String folderName(List<Literal> partition) {
        StringJoiner path = new StringJoiner("/");
        for (int level = 0; level < columns.size(); level++) {
            Literal value = partition.get(level);
            path.add(escape(columns.get(level).name()) + "=" + (value.isNull() ? NULL_VALUE : escape(text(value))));
        }
        return path.toString();
    }

    /** Where a partition's files lie or would lie, or null if the table is not one folder. */
    @Nullable
    Path folder(List<Literal> partition) {
        Path known = table.folderOf(valuesOf(partition), session.newContext(cancellation));
        return known != null ? known : usualFolder(partition);
    }

    @Nullable
    Path usualFolder(List<Literal> partition) {
        TableLocation root = table.location();
        try {
            return root == null ? null : root.path().resolve(folderName(partition));
        } catch (InvalidPathException e) {
            return null;
        }
    }

    static Value[] valuesOf(List<Literal> partition) {
        return partition.stream().map(Literal::value).toArray(Value[]::new);
    }

    private String text(Literal value) {
        return value.isNull()
                ? "null"
                : ValueText.of(value.value(), value.type(), session.settings().timeZone());
    }

    private static String escape(String text) {
        StringBuilder escaped = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            if (next < ' ' || ESCAPED.indexOf(next) >= 0) {
                escaped.append(String.format(Locale.ROOT, "%%%02X", (int) next));
            } else {
                escaped.append(next);
            }
        }
        return escaped.toString();
    }
}
