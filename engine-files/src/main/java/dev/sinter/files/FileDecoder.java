package dev.sinter.files;

import dev.sinter.coercion.Widening;
import dev.sinter.files.access.DataFile;
import dev.sinter.files.format.FileFormat;
import dev.sinter.files.format.FileScan;
import dev.sinter.query.QueryContext;
import dev.sinter.table.ColumnAlteration;
import dev.sinter.text.Names;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How a table's files are read: their format, and the columns that they store, which are given or inferred once. */
final class FileDecoder {
    private final FormatChoice choice;
    private final String formatName;
    private final FileFormat format;
    private final @Nullable SchemaInference inference;
    private final GuessedTypes.@Nullable Entry guessed;
    private final Schema stored;

    /** Unless the columns are {@code given} or {@code guessed}, it infers them from the files, and may find none. */
    FileDecoder(
            FormatChoice choice,
            FormatChoice.Chosen chosen,
            @Nullable Schema given,
            GuessedTypes.@Nullable Entry guessed,
            List<Field> partitionColumns,
            List<DataFile> files,
            QueryContext context) {
        this.choice = choice;
        formatName = chosen.provider().name();
        format = chosen.reader();
        this.guessed = guessed;
        if (guessed != null) {
            inference = null;
            stored = guessed.guess().schema();
        } else if (given != null) {
            inference = null;
            stored = without(partitionColumns, given);
            format.check(stored);
        } else {
            inference = new SchemaInference(
                    format, choice.tolerance, chosen.provider().isText());
            stored = files.isEmpty()
                    ? new Schema(List.of())
                    : inference.infer(files, !partitionColumns.isEmpty(), choice.merges, context);
        }
    }

    private static Schema without(List<Field> partitionColumns, Schema given) {
        List<Field> fields = new ArrayList<>();
        for (Field field : given.fields()) {
            if (Widening.indexOf(partitionColumns, field.name()) < 0) {
                fields.add(field);
            }
        }
        return new Schema(fields);
    }

    /** In lower case. */
    String formatName() {
        return formatName;
    }

    /** The columns in the files. */
    Schema stored() {
        return stored;
    }

    /** Whether files that were written with the present columns are still read rightly after a change to those. */
    boolean survives(ColumnAlteration.Effect change) {
        return switch (change) {
            case ADD -> format.fillsMissingColumns();
            case MOVE -> inference == null && !format.matchesByPosition();
            case WIDEN, RELAX -> true;
            case FILL, RENAME, DROP, REQUIRE -> false;
        };
    }

    /** The first of some stored columns that a file lacks, or null. */
    @Nullable
    String firstMissing(DataFile file, Set<String> columns, QueryContext context) {
        if (format.matchesByPosition()) {
            return null;
        }
        List<Field> present = format.infer(file, context).fields();
        for (Field column : stored.fields()) {
            if (columns.contains(Names.key(column.name())) && Widening.indexOf(present, column.name()) < 0) {
                return column.name();
            }
        }
        return null;
    }

    IgnoredFailures tolerance() {
        return choice.tolerance;
    }

    /** Fails if files that a query is about to read, out of all that there are, no longer fit the inferred columns. */
    void check(List<DataFile> read, List<DataFile> all, QueryContext context) {
        if (inference != null) {
            inference.check(read, all, stored, context);
        } else if (guessed != null) {
            guessed.checkFiles(all);
        }
    }

    /** Fails if a query is about to read a column whose type is guessed and will not be checked. */
    void checkColumns(List<Integer> ordinals) {
        if (guessed != null) {
            guessed.checkColumns(ordinals);
        }
    }

    boolean numbersRows() {
        return format.numbersRows();
    }

    FileScan open(DataFile file) {
        return guessed == null
                ? PaddedScan.of(format.open(file, stored), stored)
                : guessed.guess().open(file);
    }

    /** The same for another process, which gives these columns. Those from folders have their positions among such. */
    SliceReader forSlices(Schema columns, List<Integer> partitionIndexes) {
        return new SliceReader(choice.spelled(formatName), tolerance(), stored, columns, partitionIndexes);
    }
}
