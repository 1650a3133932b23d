package dev.sinter.files.delta.write;

import dev.sinter.SinterException;
import dev.sinter.files.delta.log.DeltaField;
import dev.sinter.files.delta.log.DeltaType;
import dev.sinter.files.delta.log.JsonObject;
import dev.sinter.files.delta.log.TableMetadata;
import dev.sinter.table.ColumnAlteration;
import dev.sinter.table.TableNotes;
import dev.sinter.text.Names;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Field;
import dev.sinter.types.MapType;
import dev.sinter.types.StructType;
import dev.sinter.types.TextLimit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Carries what the log knows of each column over to a table's new columns, where its files can stay as they are. */
final class ColumnLineage {
    private static final String TYPE_CHANGES = "delta.typeChanges";

    private final TableMetadata old;
    private final Function<List<String>, @Nullable String> sources;

    private ColumnLineage(TableMetadata old, Function<List<String>, @Nullable String> sources) {
        this.old = old;
        this.sources = sources;
    }

    static TableMetadata altered(TableMetadata old, ColumnAlteration alteration, TableNotes notes) {
        for (ColumnAlteration.Effect effect : alteration.effects()) {
            String lack = switch (effect) {
                case FILL, REQUIRE -> "";
                case RENAME, DROP ->
                    old.columnMapping().equals("none")
                            ? " without column mapping; first SET TBLPROPERTIES ('" + TableProperties.MAPPING
                                    + "' = 'name')"
                            : null;
                case ADD, MOVE, WIDEN, RELAX -> null;
            };
            if (lack != null) {
                throw SinterException.unsupported(effect.clause() + " on a Delta table" + lack);
            }
        }
        DeltaType.Struct schema = new ColumnLineage(old, alteration.sources())
                .fields(old.schema(), alteration.schema().fields(), List.of());
        return NewMetadata.of(old, schema, alteration.partitionColumns(), notes, false);
    }

    private DeltaType.Struct fields(DeltaType.Struct before, List<Field> after, List<String> parent) {
        List<DeltaField> fields = new ArrayList<>();
        Set<String> unchanged = new HashSet<>();
        for (Field field : after) {
            List<String> path = SchemaEdits.below(parent, field.name());
            String source = sources.apply(path);
            DeltaField was = before.fields().stream()
                    .filter(each -> each.name().equalsIgnoreCase(source))
                    .findFirst()
                    .orElse(null);
            fields.add(was == null ? DeltaField.of(field) : carried(was, field, path));
            if (was != null && was.name().equalsIgnoreCase(field.name())) {
                unchanged.add(was.name());
            }
        }
        for (DeltaField field : before.fields()) {
            if (!unchanged.contains(field.name())) {
                checkUnmentioned(field.name());
            }
        }
        return new DeltaType.Struct(fields);
    }

    private DeltaField carried(DeltaField was, Field field, List<String> path) {
        List<@Nullable Object> changes = new ArrayList<>(was.metadata().list(TYPE_CHANGES));
        int known = changes.size();
        DeltaType type = type(was.type(), field.type(), path, "", changes);
        if (!type.toType().equals(was.type().toType())) {
            SchemaEdits.refuseInnerLimits(path, was);
        }
        // Only a column says here whether it takes NULL and how long its text may be.
        boolean column = path.size() == 1;
        DeltaField next =
                new DeltaField(field.name(), type, column ? field.nullable() : was.nullable(), was.metadata());
        if (column && type instanceof DeltaType.Flat) {
            TextLimit limit = field.limit();
            next = next.with(DeltaField.DECLARED_TEXT, limit == null ? null : limit.sql());
        }
        if (changes.size() == known) {
            return next;
        }
        checkUnmentioned(was.name());
        return next.with(TYPE_CHANGES, changes);
    }

    private DeltaType type(
            DeltaType was, DataType type, List<String> path, String within, List<@Nullable Object> changes) {
        if (was instanceof DeltaType.Struct struct && type instanceof StructType next) {
            return fields(struct, next.fieldList(), path);
        } else if (was instanceof DeltaType.ListOf list && type instanceof ArrayType next) {
            return new DeltaType.ListOf(
                    part(list.element(), next.element(), path, within, "element", changes), list.containsNull());
        } else if (was instanceof DeltaType.MapOf map && type instanceof MapType next) {
            return new DeltaType.MapOf(
                    part(map.key(), next.key(), path, within, "key", changes),
                    part(map.value(), next.value(), path, within, "value", changes),
                    map.valueContainsNull());
        } else if (was.toType().equals(type)) {
            return was;
        }
        String change = "changing " + Names.quote(path) + " of a Delta table from "
                + was.toType().sql() + " to " + type.sql();
        if (!widens(was.toType(), type)) {
            throw SinterException.unsupported(change);
        } else if (!old.isEnabled("delta.enableTypeWidening")) {
            throw SinterException.unsupported(change + " without the property 'delta.enableTypeWidening' = 'true'");
        }
        changes.add(JsonObject.of(
                        "fromType",
                        was.tree(),
                        "toType",
                        type.typeName(),
                        "fieldPath",
                        within.isEmpty() ? null : within)
                .members());
        return DeltaType.of(type);
    }

    private DeltaType part(
            DeltaType was,
            DataType type,
            List<String> path,
            String within,
            String name,
            List<@Nullable Object> changes) {
        return type(was, type, SchemaEdits.below(path, name), within.isEmpty() ? name : within + "." + name, changes);
    }

    /** The changes of type that the protocol has every reader make. */
    static boolean widens(DataType from, DataType to) {
        List<DataType> whole = List.of(AtomicType.BYTE, AtomicType.SHORT, AtomicType.INT, AtomicType.LONG);
        if (to instanceof DecimalType wider) {
            DecimalType least = from instanceof DecimalType decimal
                    ? decimal
                    : whole.contains(from) ? new DecimalType(from == AtomicType.LONG ? 20 : 10, 0) : null;
            return least != null
                    && wider.scale() >= least.scale()
                    && wider.precision() - wider.scale() >= least.precision() - least.scale();
        } else if (to == AtomicType.DOUBLE) {
            return from == AtomicType.FLOAT || whole.subList(0, 3).contains(from);
        }
        return (from == AtomicType.DATE && to == AtomicType.TIMESTAMP_NTZ)
                || (whole.contains(from) && whole.indexOf(from) < whole.indexOf(to));
    }

    /** Conditions and generated columns are kept as text, and the columns of statistics and clustering by name. */
    private void checkUnmentioned(String name) {
        List<String> texts = new ArrayList<>(DeltaTarget.checksOf(old).values());
        texts.add(old.configuration().getOrDefault("delta.dataSkippingStatsColumns", ""));
        for (DeltaField column : old.schema().fields()) {
            if (column.metadata().get("delta.generationExpression") instanceof String sql) {
                texts.add(sql);
            }
        }
        Pattern word = Pattern.compile("(?i)(?<!\\w)" + Pattern.quote(name) + "(?!\\w)");
        for (String text : texts) {
            if (word.matcher(text).find()) {
                throw new SinterException(
                        "42893", "Cannot change " + Names.quote(name) + " while the table names it in: " + text);
            }
        }
    }
}
