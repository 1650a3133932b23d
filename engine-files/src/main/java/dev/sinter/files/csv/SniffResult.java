package dev.sinter.files.csv;

import dev.sinter.datetime.DatetimePattern;
import dev.sinter.files.csv.QuoteTracker.State;
import dev.sinter.types.DataType;
import dev.sinter.types.Schema;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the survey of a file has settled, for a reader in another process.
 *
 * @param states the state at the start of the first range, or of every range
 * @param columns one for each of the table's columns
 */
record SniffResult(CsvLayout layout, List<State> states, List<Column> columns) implements Serializable {
    /** A column's field and {@link ColumnFormat}, whose pattern is named by the type that the options have it for. */
    record Column(
            int field,
            int decimalMark,
            boolean freeDates,
            boolean dayFirst,
            @Nullable DataType patternOf) implements Serializable {}

    static SniffResult of(CsvLayout layout, List<State> states, CsvIterator.Columns read, CsvOptions options) {
        List<Column> columns = new ArrayList<>();
        for (int i = 0; i < read.fields().length; i++) {
            ColumnFormat spelling = read.spellings()[i];
            DataType patternOf = null;
            for (Map.Entry<DataType, DatetimePattern> pattern : options.patterns.entrySet()) {
                patternOf = pattern.getValue().equals(spelling.pattern()) ? pattern.getKey() : patternOf;
            }
            columns.add(new Column(
                    read.fields()[i], spelling.decimalMark(), spelling.freeDates(), spelling.dayFirst(), patternOf));
        }
        return new SniffResult(layout, states, columns);
    }

    CsvIterator.Columns toColumns(Schema table, List<Integer> wanted, CsvOptions options) {
        int[] fields = new int[columns.size()];
        ColumnFormat[] spellings = new ColumnFormat[fields.length];
        for (int i = 0; i < fields.length; i++) {
            Column column = columns.get(i);
            DatetimePattern pattern = column.patternOf == null ? null : options.patterns.get(column.patternOf);
            fields[i] = column.field;
            spellings[i] = new ColumnFormat(column.decimalMark, column.freeDates, column.dayFirst, pattern, null);
        }
        return new CsvIterator.Columns(table, fields, spellings, wanted);
    }
}
