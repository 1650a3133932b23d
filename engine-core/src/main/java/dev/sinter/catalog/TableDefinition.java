package dev.sinter.catalog;

import dev.sinter.table.UniqueKey;
import dev.sinter.types.Schema;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What was declared of a table or view besides its columns' names and types. It is plain data: expressions and queries
 * are SQL text. Only the storage, the partitioning, the defaults and enforced constraints bear on any rows.
 *
 * @param properties TBLPROPERTIES, whose keys are case-sensitive
 * @param constraints those that are enforced, and those that only describe the rows
 * @param partitions those that exist whether or not they have rows
 * @param viewText a view's query, if it was written in SQL
 * @param created when, or null if that is not known
 */
public record TableDefinition(
        TableStorage storage,
        TableLayout layout,
        ColumnNotes notes,
        @Nullable String comment,
        Map<String, String> properties,
        List<Constraint> constraints,
        List<Partition> partitions,
        @Nullable String viewText,
        @Nullable Instant created) {
    public static final TableDefinition NONE = new TableDefinition(
            TableStorage.NONE, TableLayout.NONE, ColumnNotes.NONE, null, Map.of(), List.of(), List.of(), null, null);

    /** A constraint, whose {@code sql} is what follows its name: {@code PRIMARY KEY (id) NOT ENFORCED}. */
    public record Constraint(@Nullable String name, String sql) {
        /** Each is spelled as its text begins. */
        public enum Kind {
            CHECK,
            PRIMARY,
            UNIQUE,
            FOREIGN
        }

        public Kind kind() {
            return Kind.valueOf(sql.substring(0, sql.indexOf(' ')));
        }

        /** Whether it is a primary or unique key. */
        public boolean isKey() {
            return kind() == Kind.PRIMARY || kind() == Kind.UNIQUE;
        }

        /** Whether it asks to be enforced, as all but a foreign key do unless they say otherwise. */
        public boolean isEnforced() {
            String traits = traits();
            int off = Math.max(traits.lastIndexOf("NOT ENFORCED") + "NOT ".length(), traits.lastIndexOf("DISABLE"));
            boolean declines = traits.contains("NOT ENFORCED") || traits.contains("DISABLE");
            return kind() != Kind.FOREIGN && (!declines || traits.lastIndexOf("ENFORCED") > off);
        }

        /** The words after its last parenthesis. */
        public String traits() {
            return sql.substring(sql.lastIndexOf(')') + 1);
        }

        /** What a CHECK has in its parentheses. */
        public String condition() {
            return sql.substring(sql.indexOf('(') + 1, sql.lastIndexOf(')'));
        }

        /** The columns of a primary or unique key. */
        public List<String> columns() {
            List<String> names = new ArrayList<>();
            Matcher name = Pattern.compile("`((?:[^`]++|``)*+)`|\\w+").matcher(condition());
            while (name.find()) {
                names.add(name.group(1) == null ? name.group() : name.group(1).replace("``", "`"));
            }
            return names;
        }
    }

    /** The values of the partition columns as text, outermost first, and the LOCATION that was given for them. */
    public record Partition(
            List<@Nullable String> values, @Nullable String location) {}

    /** Whether writes are checked against a constraint. At a path they are not, since other programs write there too. */
    public boolean enforces(Constraint constraint) {
        return storage.location() == null && constraint.isEnforced();
    }

    /** The keys that are enforced on a table with these columns. */
    public List<UniqueKey> keys(Schema columns) {
        List<UniqueKey> keys = new ArrayList<>();
        for (Constraint each : constraints) {
            if (each.isKey() && enforces(each)) {
                List<Integer> ordinals = new ArrayList<>();
                each.columns().forEach(name -> ordinals.add(columns.indexOf(name)));
                keys.add(new UniqueKey(
                        Objects.requireNonNullElse(each.name(), ""), ordinals, each.kind() == Constraint.Kind.PRIMARY));
            }
        }
        return keys;
    }

    public TableDefinition with(TableStorage other) {
        return new TableDefinition(
                other, layout, notes, comment, properties, constraints, partitions, viewText, created);
    }

    public TableDefinition with(TableLayout other) {
        return new TableDefinition(
                storage, other, notes, comment, properties, constraints, partitions, viewText, created);
    }

    public TableDefinition with(ColumnNotes other) {
        return new TableDefinition(
                storage, layout, other, comment, properties, constraints, partitions, viewText, created);
    }

    public TableDefinition withComment(@Nullable String other) {
        return new TableDefinition(
                storage, layout, notes, other, properties, constraints, partitions, viewText, created);
    }

    public TableDefinition withProperties(Map<String, String> other) {
        return new TableDefinition(
                storage, layout, notes, comment, Map.copyOf(other), constraints, partitions, viewText, created);
    }

    public TableDefinition withConstraints(List<Constraint> other) {
        return new TableDefinition(
                storage, layout, notes, comment, properties, List.copyOf(other), partitions, viewText, created);
    }

    public TableDefinition withPartitions(List<Partition> other) {
        return new TableDefinition(
                storage, layout, notes, comment, properties, constraints, List.copyOf(other), viewText, created);
    }

    public TableDefinition withViewText(@Nullable String other) {
        return new TableDefinition(
                storage, layout, notes, comment, properties, constraints, partitions, other, created);
    }

    /** This definition as that of something which is being created. */
    public TableDefinition createdNow() {
        return new TableDefinition(
                storage, layout, notes, comment, properties, constraints, partitions, viewText, Instant.now());
    }
}
