package dev.sinter.files.delta.write;

import dev.sinter.SinterException;
import dev.sinter.files.delta.log.DeltaField;
import dev.sinter.files.delta.log.DeltaType;
import dev.sinter.files.delta.log.TableMetadata;
import dev.sinter.table.TableNotes;
import dev.sinter.text.Names;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Makes a table's next {@code metaData} action, and refuses one that Delta Lake could not use. */
public final class NewMetadata {
    private static final String COMMENT = "comment";
    private static final String DEFAULT = "CURRENT_DEFAULT";
    private static final String FORBIDDEN_IN_NAMES = " ,;{}()\n\t=";

    private NewMetadata() {}

    /** That of a new table. */
    public static TableMetadata create(Schema columns, List<String> partitionColumns, Map<String, String> properties) {
        TableNotes notes = new TableNotes(null, properties, Map.of(), Map.of());
        return replacing(null, columns, partitionColumns, notes);
    }

    /** That of a table which keeps only the identity of the one that was there, if any. */
    public static TableMetadata replacing(
            @Nullable TableMetadata old, Schema columns, List<String> partitionColumns, TableNotes notes) {
        return of(old, DeltaType.Struct.of(columns), partitionColumns, notes, true);
    }

    /** What a table's metadata says besides its columns. */
    public static TableNotes notesOf(TableMetadata metadata) {
        Map<List<String>, String> comments = new HashMap<>();
        Map<String, String> defaults = new HashMap<>();
        SchemaEdits.mapFields(metadata.schema(), (path, field) -> {
            if (field.metadata().get(COMMENT) instanceof String comment) {
                comments.put(keyOf(path), comment);
            }
            if (path.size() == 1 && field.metadata().get(DEFAULT) instanceof String sql) {
                defaults.put(Names.key(field.name()), sql);
            }
            return field;
        });
        return new TableNotes(metadata.description(), metadata.configuration(), comments, defaults);
    }

    /**
     * @param old what the table has now, if there is one
     * @param schema the columns, in which those that stay have their old metadata
     * @param replaces whether all old files leave the table
     */
    static TableMetadata of(
            @Nullable TableMetadata old,
            DeltaType.Struct schema,
            List<String> partitionColumns,
            TableNotes notes,
            boolean replaces) {
        Map<String, String> properties =
                TableProperties.checked(notes.properties(), old == null ? Map.of() : old.configuration());
        DeltaType.Struct noted = SchemaEdits.mapFields(
                schema,
                (path, field) -> field.with(COMMENT, notes.columnComments().get(keyOf(path)))
                        .with(DEFAULT, path.size() == 1 ? notes.defaults().get(Names.key(field.name())) : null));
        Schema columns =
                new Schema(schema.fields().stream().map(DeltaField::toField).toList());
        checkColumns(noted);
        List<String> partitions = checkedPartitions(columns, partitionColumns);
        TableMetadata next = new TableMetadata(
                old == null ? UUID.randomUUID().toString() : old.id(),
                old == null ? null : old.name(),
                notes.comment(),
                noted,
                partitions,
                properties,
                old == null ? Long.valueOf(System.currentTimeMillis()) : old.createdTime());
        ChangeFeed.checkNames(next);
        return mapped(next, old, replaces);
    }

    static TableMetadata with(TableMetadata same, DeltaType.Struct schema, Map<String, String> properties) {
        return new TableMetadata(
                same.id(),
                same.name(),
                same.description(),
                schema,
                same.partitionColumns(),
                properties,
                same.createdTime());
    }

    private static List<String> keyOf(List<String> path) {
        return path.stream().map(Names::key).toList();
    }

    /** Gives an id and a name in the files to each field that lacks them. Ids are never used twice. */
    private static TableMetadata mapped(TableMetadata next, @Nullable TableMetadata old, boolean replaces) {
        String mode = next.columnMapping();
        String before = old == null || replaces ? mode : old.columnMapping();
        boolean begins = before.equals("none") && mode.equals("name");
        if (!before.equals(mode) && !begins) {
            throw SinterException.unsupported("changing the column mapping of a table from " + before + " to " + mode);
        }
        if (mode.equals("none")) {
            SchemaEdits.mapFields(next.schema(), NewMetadata::checkPlainName);
            return next;
        }
        AtomicLong last =
                new AtomicLong(old == null ? 0 : TableProperties.number(old, TableProperties.MAX_COLUMN_ID, 0));
        SchemaEdits.mapFields(next.schema(), (path, field) -> {
            last.accumulateAndGet(field.id(), Math::max);
            return field;
        });
        DeltaType.Struct schema = SchemaEdits.mapFields(
                next.schema(),
                (path, field) -> field.id() >= 0 && !begins
                        ? field
                        : field.with(DeltaField.ID, last.incrementAndGet())
                                .with(DeltaField.PHYSICAL_NAME, begins ? field.name() : "col-" + UUID.randomUUID()));
        Map<String, String> properties = new LinkedHashMap<>(next.configuration());
        properties.put(TableProperties.MAPPING, mode);
        properties.put(TableProperties.MAX_COLUMN_ID, Long.toString(last.get()));
        return with(next, schema, properties);
    }

    private static DeltaField checkPlainName(List<String> path, DeltaField field) {
        if (field.name().chars().anyMatch(next -> FORBIDDEN_IN_NAMES.indexOf(next) >= 0)) {
            throw new SinterException(
                    "42K05",
                    "The name " + Names.quote(path) + " has a space or one of ,;{}()= which a Delta table allows only"
                            + " with the property '" + TableProperties.MAPPING + "' = 'name'");
        }
        return field;
    }

    private static void checkColumns(DeltaType.Struct schema) {
        if (schema.fields().isEmpty()) {
            throw new SinterException("428GU", "A Delta table needs at least one column");
        }
        Set<List<String>> seen = new HashSet<>();
        SchemaEdits.mapFields(schema, (path, field) -> {
            if (!seen.add(keyOf(path))) {
                throw new SinterException("42711", "A Delta table cannot have two columns named " + Names.quote(path));
            }
            checkType(field.type().toType(), path);
            return field;
        });
    }

    private static void checkType(DataType type, List<String> path) {
        boolean storable = switch (type.kind()) {
            case BOOLEAN, BYTE, SHORT, INT, LONG, FLOAT, DOUBLE, DECIMAL, STRING, BINARY -> true;
            case DATE, TIMESTAMP, TIMESTAMP_NTZ, VARIANT, ARRAY, MAP -> true;
            case STRUCT -> !type.children().isEmpty();
            case NULL, TIME, CALENDAR_INTERVAL, DAY_TIME_INTERVAL, YEAR_MONTH_INTERVAL, OBJECT -> false;
        };
        if (!storable) {
            throw SinterException.unsupported(
                    "the type " + type.sql() + " in the column " + Names.quote(path) + " of a Delta table; cast it");
        }
        type.children().forEach(part -> checkType(part, path));
    }

    private static List<String> checkedPartitions(Schema columns, List<String> names) {
        List<String> spelled = new ArrayList<>();
        for (String name : names) {
            Field column = columns.field(columns.indexOf(name));
            if (spelled.contains(column.name())) {
                throw new SinterException("42711", "The partition column " + Names.quote(name) + " is named twice");
            }
            if (!column.type().children().isEmpty() || column.type().sql().equalsIgnoreCase("variant")) {
                throw new SinterException(
                        "42996",
                        "Cannot partition by " + Names.quote(name) + ", of type "
                                + column.type().sql());
            }
            spelled.add(column.name());
        }
        if (spelled.size() == columns.size()) {
            throw new SinterException("428FT", "A Delta table needs a column that is not a partition column");
        }
        return spelled;
    }
}
