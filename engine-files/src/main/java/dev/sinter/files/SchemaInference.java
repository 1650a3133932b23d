package dev.sinter.files;

import dev.sinter.SinterException;
import dev.sinter.coercion.Widening;
import dev.sinter.files.access.DataFile;
import dev.sinter.files.format.FileFormat;
import dev.sinter.query.QueryContext;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.types.StructType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Infers the columns of a table's files, and later checks that files which changed or are new still fit them. */
final class SchemaInference {
    private final FileFormat format;
    private final IgnoredFailures tolerance;
    /** Whether values are text, which any type may turn out to fit. */
    private final boolean textual;

    private volatile Set<DataFile> checked = Set.of();

    SchemaInference(FileFormat format, IgnoredFailures tolerance, boolean textual) {
        this.format = format;
        this.tolerance = tolerance;
        this.textual = textual;
    }

    /**
     * The merged columns. In a partitioned table a corrupt file fails only the queries that do not prune it.
     *
     * @param merge false to take the columns of the first file alone
     */
    Schema infer(List<DataFile> files, boolean partitioned, boolean merge, QueryContext context) {
        Set<DataFile> sound = new HashSet<>();
        Schema schema = columnsOf(merge ? files : files.subList(0, 1), partitioned, sound, context);
        checked = sound;
        return format.finish(schema);
    }

    /** Fails unless the files that a query reads, out of all that are there, fit the table's columns. */
    void check(List<DataFile> read, List<DataFile> all, Schema table, QueryContext context) {
        Set<DataFile> known = checked;
        List<DataFile> changed = new ArrayList<>();
        for (DataFile file : read) {
            if (!known.contains(file)) {
                changed.add(file);
            }
        }
        if (changed.isEmpty()) {
            return;
        }
        Set<DataFile> sound = new HashSet<>();
        Schema now = columnsOf(all, true, sound, context);
        for (DataFile file : changed) {
            if (!sound.contains(file) && !tolerance.missingFiles() && !tolerance.corruptFiles()) {
                // Its failure was put off, in case the query pruned it.
                format.infer(file, context);
            }
        }
        boolean allReplaced = Collections.disjoint(known, sound);
        String misfit = now.size() == 0 ? null : misfit(now, table, allReplaced);
        if (misfit != null) {
            throw new SinterException(
                    "51024",
                    changed.get(0).path() + (changed.size() > 1 ? " or a file beside it" : "")
                            + " no longer fits the columns that were inferred: " + misfit
                            + ". Run REFRESH TABLE, or make the view or DataFrame again");
        }
        checked = sound;
    }

    private @Nullable String misfit(Schema now, Schema table, boolean allReplaced) {
        boolean byPosition = format.matchesByPosition();
        if (byPosition && now.size() != table.size()) {
            return "it has " + now.size() + " columns, not " + table.size();
        }
        for (int i = 0; i < table.size(); i++) {
            Field column = table.field(i);
            int index = Widening.indexOf(now.fields(), column.name());
            if (byPosition ? index != i : index < 0 && allReplaced) {
                return "the column `" + column.name() + (index < 0 ? "` is gone" : "` has moved");
            }
            if (index >= 0 && !fits(now.field(index).type(), column.type())) {
                return "the column `" + column.name() + "` is "
                        + now.field(index).type().sql() + ", not "
                        + column.type().sql();
            }
        }
        return null;
    }

    private boolean fits(DataType found, DataType expected) {
        if (found instanceof StructType struct && expected instanceof StructType known) {
            for (Field field : struct.fieldList()) {
                int index = Widening.indexOf(known.fieldList(), field.name());
                if (index >= 0 && !fits(field.type(), known.field(index).type())) {
                    return false;
                }
            }
            return true;
        }
        if (found instanceof ArrayType array && expected instanceof ArrayType known) {
            return fits(array.element(), known.element());
        }
        // A number with too many whole digits fails when it is read; one with too many decimals would be rounded.
        boolean readable = expected == AtomicType.STRING
                || (expected == AtomicType.DOUBLE && found.isNumeric())
                || (expected instanceof DecimalType wide
                        && (found.isIntegral()
                                || (found instanceof DecimalType narrow && narrow.scale() <= wide.scale())));
        return (textual && readable) || expected.equals(widen(expected, found));
    }

    private Schema columnsOf(List<DataFile> files, boolean deferFailures, Set<DataFile> sound, QueryContext context) {
        try {
            Schema together = format.inferTogether(files, context);
            if (together != null) {
                sound.addAll(files);
                return together;
            }
        } catch (SinterException e) {
            if (!passesOver(e, deferFailures)) {
                throw e;
            }
        }
        Schema[] schemas = new Schema[files.size()];
        SinterException[] failures = new SinterException[files.size()];
        // Thousands of files mostly have the same columns, which are kept once.
        Map<Schema, Schema> distinct = new ConcurrentHashMap<>();
        context.workers().forEach(files.size(), i -> {
            context.cancellation().check();
            try {
                schemas[i] = intern(format.infer(files.get(i), context), distinct);
            } catch (SinterException e) {
                if (!passesOver(e, deferFailures)) {
                    throw e;
                }
                failures[i] = e;
            }
        });
        List<DataFile> readable = new ArrayList<>();
        List<Schema> found = new ArrayList<>();
        for (int i = 0; i < schemas.length; i++) {
            if (failures[i] == null) {
                readable.add(files.get(i));
                found.add(schemas[i]);
            }
        }
        if (readable.isEmpty() && !tolerance.ignores(failures[0])) {
            throw failures[0];
        }
        sound.addAll(readable);
        Schema together = readable.isEmpty() ? null : format.inferTogether(readable, context);
        return together != null ? together : merge(readable, found, context);
    }

    private boolean passesOver(SinterException failure, boolean deferFailures) {
        return tolerance.ignores(failure) || (deferFailures && IgnoredFailures.isCorruption(failure));
    }

    private static Schema intern(Schema schema, Map<Schema, Schema> distinct) {
        Schema known = distinct.putIfAbsent(schema, schema);
        return known == null ? schema : known;
    }

    /** Stored numbers are checked as they are converted. A number in text would be rounded. */
    private @Nullable DataType widen(DataType left, DataType right) {
        return Widening.of(left, right, !textual);
    }

    private Schema merge(List<DataFile> files, List<Schema> schemas, QueryContext context) {
        List<Field> conflicting = new ArrayList<>();
        List<Field> merged = merge(schemas, conflicting);
        if (conflicting.isEmpty()) {
            return new Schema(merged);
        }
        // A writer has to declare some type for a column of NULLs, and pandas takes double.
        Schema[] held = schemas.toArray(new Schema[0]);
        Map<Schema, Schema> distinct = new ConcurrentHashMap<>();
        context.workers().forEach(textual ? 0 : held.length, i -> {
            context.cancellation().check();
            held[i] = intern(format.inferFromValues(files.get(i), context), distinct);
        });
        for (Field column : conflicting) {
            DataType type = typeOf(column.name(), files, List.of(held));
            int index = Widening.indexOf(merged, column.name());
            if (type != AtomicType.NULL) {
                merged.set(index, new Field(column.name(), type));
            }
        }
        return new Schema(merged);
    }

    /** The columns of all schemas. Those for which no type will do are added to {@code conflicting} too. */
    private List<Field> merge(List<Schema> schemas, List<Field> conflicting) {
        List<Field> merged = new ArrayList<>();
        for (int i = 0; i < schemas.size(); i++) {
            if (i > 0 && schemas.get(i).equals(schemas.get(i - 1))) {
                continue;
            }
            List<Field> earlier = List.copyOf(merged);
            for (Field field : schemas.get(i).fields()) {
                int index = Widening.indexOf(earlier, field.name());
                if (index < 0) {
                    merged.add(new Field(field.name(), field.type()));
                    continue;
                }
                DataType type = widen(merged.get(index).type(), field.type());
                if (type != null) {
                    merged.set(index, new Field(merged.get(index).name(), type));
                } else if (Widening.indexOf(conflicting, field.name()) < 0) {
                    conflicting.add(merged.get(index));
                }
            }
        }
        return merged;
    }

    /** The type that holds one column of all files. */
    private DataType typeOf(String name, List<DataFile> files, List<Schema> schemas) {
        DataType type = AtomicType.NULL;
        for (int i = 0; i < schemas.size(); i++) {
            int index = Widening.indexOf(schemas.get(i).fields(), name);
            if (index >= 0) {
                type = widen(type, schemas.get(i).field(index).type());
                if (type == null) {
                    throw conflict(files, schemas, i, schemas.get(i).field(index));
                }
            }
        }
        return type;
    }

    /** Names the first file whose own type is at odds with the field's, or else the last that has the column. */
    private SinterException conflict(List<DataFile> files, List<Schema> schemas, int at, Field field) {
        String other = "";
        for (int i = 0; i < at; i++) {
            int index = Widening.indexOf(schemas.get(i).fields(), field.name());
            if (index >= 0 && schemas.get(i).field(index).type() != AtomicType.NULL) {
                DataType type = schemas.get(i).field(index).type();
                other = type.sql() + " in " + files.get(i).path();
                if (widen(type, field.type()) == null) {
                    break;
                }
            }
        }
        return new SinterException(
                        "42825",
                        "The column `" + field.name() + "` is " + other + " but "
                                + field.type().sql() + " in " + files.get(at).path()
                                + ", and no type holds both without loss")
                .named("CANNOT_MERGE_INCOMPATIBLE_DATA_TYPE");
    }
}
