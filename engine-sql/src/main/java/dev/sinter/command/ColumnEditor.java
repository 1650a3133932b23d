package dev.sinter.command;

import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.ColumnNotes;
import dev.sinter.catalog.TableDefinition;
import dev.sinter.coercion.Widening;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.table.ColumnAlteration;
import dev.sinter.text.Names;
import dev.sinter.types.ArrayType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.MapType;
import dev.sinter.types.Schema;
import dev.sinter.types.StructType;
import dev.sinter.types.TextLimit;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes one statement's changes to a copy of a table's columns and definition, and notes where each column came from. */
final class ColumnEditor {
    private final TableName table;
    private final Set<ColumnAlteration.Effect> effects = EnumSet.noneOf(ColumnAlteration.Effect.class);

    /** By their paths as keys: the fields that are new, and the old names of those that are renamed. */
    private final Set<List<String>> added = new HashSet<>();

    private final Map<List<String>, String> oldNames = new HashMap<>();
    private final List<Field> columns;
    private List<String> partitionColumns;
    private TableDefinition definition;

    ColumnEditor(TableName table, CatalogEntry entry) {
        this.table = table;
        this.columns = new ArrayList<>(entry.schema().fields());
        this.partitionColumns =
                entry.table() == null ? List.of() : entry.table().partitionColumns();
        this.definition = entry.definition();
    }

    TableDefinition definition() {
        return definition;
    }

    ColumnAlteration alteration() {
        Schema schema = Declarations.ordered(new Schema(columns), partitionColumns, definition.storage());
        return new ColumnAlteration(schema, partitionColumns, effects, this::sourceOf);
    }

    /** The name that a column or field had, or null if it is new. */
    @Nullable
    String sourceOf(List<String> path) {
        List<String> key = ColumnNotes.key(path);
        return added.contains(key) ? null : oldNames.getOrDefault(key, last(path));
    }

    void apply(ColumnEdit edit) {
        within(columns, 0, edit);
    }

    /** Follows the edit's path from some neighbouring fields, and changes their list. */
    private void within(List<Field> fields, int depth, ColumnEdit edit) {
        List<String> path = edit.path();
        int index = Widening.indexOf(fields, path.get(depth));
        if (depth == path.size() - 1 && edit instanceof ColumnEdit.Add add) {
            add(add, fields);
        } else if (index < 0) {
            if (!(edit instanceof ColumnEdit.Remove remove && remove.ifExists())) {
                throw Declarations.noColumn(path.subList(0, depth + 1), fields, table);
            }
        } else if (depth == path.size() - 1) {
            change(edit, fields, index);
        } else {
            Field field = fields.get(index);
            fields.set(
                    index,
                    new Field(field.name(), within(field.type(), depth + 1, edit), field.nullable(), field.limit()));
        }
    }

    private DataType within(DataType type, int depth, ColumnEdit edit) {
        List<Field> parts = new ArrayList<>();
        if (type instanceof StructType struct) {
            parts.addAll(struct.fieldList());
            within(parts, depth, edit);
            return new StructType(parts);
        }
        boolean isLeaf = depth == edit.path().size() - 1;
        if (type.children().isEmpty() || (isLeaf && !(edit instanceof ColumnEdit.Retype))) {
            throw table.error(
                    "42703", Names.quote(edit.path().subList(0, depth)) + " is " + type.sql() + ", and not a struct");
        }
        List<String> names = type instanceof MapType ? List.of("key", "value") : List.of("element");
        for (int i = 0; i < names.size(); i++) {
            parts.add(new Field(names.get(i), type.children().get(i)));
        }
        within(parts, depth, edit);
        return type instanceof MapType
                ? new MapType(parts.get(0).type(), parts.get(1).type())
                : new ArrayType(parts.get(0).type());
    }

    private void add(ColumnEdit.Add add, List<Field> fields) {
        checkFree(add.field().name(), add.path(), fields);
        checkFlat(add.path(), add.field());
        fields.add(add.place() == null ? fields.size() : position(add.place(), fields), add.field());
        added.add(ColumnNotes.key(add.path()));
        definition = definition.with(definition.notes().and(add.notes()));
        effects.add(ColumnAlteration.Effect.ADD);
        if (add.place() != null) {
            effects.add(ColumnAlteration.Effect.MOVE);
        }
        if (!add.notes().defaults().isEmpty()) {
            effects.add(ColumnAlteration.Effect.FILL);
        }
        if (!add.field().nullable()) {
            effects.add(ColumnAlteration.Effect.REQUIRE);
        }
    }

    private void change(ColumnEdit edit, List<Field> fields, int index) {
        List<String> path = edit.path();
        Field field = fields.get(index);
        if (edit instanceof ColumnEdit.Remove) {
            remove(path, fields, index);
        } else if (edit instanceof ColumnEdit.Relabel rename) {
            rename(path, rename.name(), fields, index);
        } else if (edit instanceof ColumnEdit.Retype retype) {
            fields.set(index, retyped(path, field, retype.model()));
        } else if (edit instanceof ColumnEdit.Move move) {
            fields.remove(index);
            fields.add(position(move.place(), fields), field);
            effects.add(ColumnAlteration.Effect.MOVE);
        } else if (edit instanceof ColumnEdit.SetNullable set && set.nullable() != field.nullable()) {
            checkNotPrimary(path);
            fields.set(index, new Field(field.name(), field.type(), set.nullable(), field.limit()));
            checkFlat(path, fields.get(index));
            effects.add(set.nullable() ? ColumnAlteration.Effect.RELAX : ColumnAlteration.Effect.REQUIRE);
        } else if (edit instanceof ColumnEdit.SetComment set) {
            definition = definition.with(definition.notes().withComment(path, set.comment()));
        } else if (edit instanceof ColumnEdit.SetDefault set) {
            if (path.size() > 1) {
                throw table.unsupported("DEFAULT on the field of a struct");
            }
            definition = definition.with(definition.notes().withDefault(field.name(), set.sql()));
        }
    }

    private void remove(List<String> path, List<Field> fields, int index) {
        if (fields.size() == 1) {
            throw table.error("42601", "Cannot drop " + Names.quote(path) + ", which is the last one left");
        }
        if (path.size() == 1) {
            checkUnmentioned(path, "drop");
            UnaryOperator<String> others = name -> name.equalsIgnoreCase(path.get(0)) ? "" : name;
            if (!definition.layout().mapColumns(others).equals(definition.layout())
                    || partitionColumns.contains(fields.get(index).name())) {
                throw table.error("42893", "Cannot drop " + Names.quote(path) + ": the rows are grouped by it");
            }
        }
        fields.remove(index);
        definition = definition.with(definition.notes().without(path));
        effects.add(ColumnAlteration.Effect.DROP);
    }

    private void rename(List<String> path, String name, List<Field> fields, int index) {
        Field field = fields.get(index);
        List<String> next = LogicalPlan.concat(path.subList(0, path.size() - 1), List.of(name));
        if (name.equals(field.name())) {
            return;
        }
        if (!name.equalsIgnoreCase(field.name())) {
            checkFree(name, next, fields);
        }
        ColumnNotes old = definition.notes();
        ColumnNotes notes = old.without(path).and(old.commentsAs(path, next));
        if (path.size() == 1) {
            checkUnmentioned(path, "rename");
            UnaryOperator<String> renamed = column -> column.equalsIgnoreCase(field.name()) ? name : column;
            partitionColumns = partitionColumns.stream().map(renamed).toList();
            definition = definition.with(definition.layout().mapColumns(renamed));
            notes = notes.withDefault(name, old.defaultOf(field.name()));
        }
        String source = Objects.requireNonNullElse(sourceOf(path), field.name());
        oldNames.put(ColumnNotes.key(next), source);
        fields.set(index, new Field(name, field.type(), field.nullable(), field.limit()));
        definition = definition.with(notes);
        effects.add(ColumnAlteration.Effect.RENAME);
    }

    private Field retyped(List<String> path, Field field, Field model) {
        Field next = new Field(field.name(), model.type(), field.nullable(), model.limit());
        if (next.equals(field)) {
            return field;
        }
        checkFlat(path, next);
        TextLimit from = field.limit();
        TextLimit to = model.limit();
        boolean longer = to == null || (from != null && !to.padded() && to.length() >= from.length());
        if (!longer || !widens(field.type(), model.type())) {
            throw table.unsupported("changing the column " + Names.quote(path) + " from " + DefinitionText.type(field)
                    + " to " + DefinitionText.type(next) + ", which does not hold all of its values as they are");
        }
        effects.add(ColumnAlteration.Effect.WIDEN);
        return next;
    }

    /** Structs must keep their fields, since only ADD and RENAME say what becomes of the others. */
    private static boolean widens(DataType from, DataType to) {
        if (from.children().isEmpty() || from.kind() != to.kind()) {
            return Widening.fits(from, to);
        }
        boolean fits = from.children().size() == to.children().size();
        for (int i = 0; fits && i < from.children().size(); i++) {
            fits = widens(from.children().get(i), to.children().get(i))
                    && (!(from instanceof StructType struct)
                            || struct.field(i)
                                    .name()
                                    .equals(((StructType) to).field(i).name()));
        }
        return fits;
    }

    private int position(ColumnEdit.Place place, List<Field> fields) {
        int before = place.after() == null ? -1 : Widening.indexOf(fields, place.after());
        if (place.after() != null && before < 0) {
            throw Declarations.noColumn(List.of(place.after()), fields, table);
        }
        return before + 1;
    }

    private void checkFree(String name, List<String> path, List<Field> fields) {
        if (Widening.indexOf(fields, name) >= 0) {
            throw table.error("42711", table + " already has a column " + Names.quote(path));
        }
    }

    private void checkFlat(List<String> path, Field field) {
        if (path.size() > 1 && (!field.nullable() || field.limit() != null)) {
            throw table.unsupported((field.nullable() ? DefinitionText.type(field) : "NOT NULL") + " within a column");
        }
    }

    private void checkNotPrimary(List<String> path) {
        for (TableDefinition.Constraint key : definition.constraints()) {
            if (key.kind() == TableDefinition.Constraint.Kind.PRIMARY
                    && definition.enforces(key)
                    && key.columns().stream().anyMatch(path.get(0)::equalsIgnoreCase)) {
                throw table.error("42893", Names.quote(path) + " must stay NOT NULL while the table has " + key.sql());
            }
        }
    }

    /** Constraints are kept as text, which would go on naming the old column. */
    private void checkUnmentioned(List<String> path, String verb) {
        Pattern name = Pattern.compile("(?i)(?<!\\w)" + Pattern.quote(last(path)) + "(?!\\w)");
        List<String> texts = new ArrayList<>();
        definition.constraints().forEach(constraint -> texts.add(constraint.sql()));
        texts.add(Objects.requireNonNullElse(definition.layout().skew(), ""));
        for (String text : texts) {
            int open = text.indexOf('(');
            int end = text.contains(") REFERENCES ") ? text.indexOf(") REFERENCES ") : text.lastIndexOf(')');
            if (open >= 0 && name.matcher(text.substring(open, end)).find()) {
                throw table.error("42893", "Cannot " + verb + " " + Names.quote(path) + " while the table has " + text);
            }
        }
    }

    private static String last(List<String> path) {
        return path.get(path.size() - 1);
    }
}
