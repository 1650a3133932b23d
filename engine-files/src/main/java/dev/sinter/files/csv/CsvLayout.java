package dev.sinter.files.csv;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Where a file's table lies and what its columns are called.
 *
 * @param start the position of the first record of data
 * @param end the position after the last, or the greatest long
 * @param width the number of fields in a record; 0 for a file without any
 * @param header the header's fields as they are written, or none
 * @param headerAssumed whether the first row was taken for a header only because all is text
 * @param titled whether titles stand above the table, as they do in a spreadsheet
 * @param dense whether the first records all have values in the same few columns, so that a record without any is implausible
 * @param rows an estimate of the number of records
 */
record CsvLayout(
        CsvDialect dialect,
        long start,
        long end,
        int width,
        List<String> header,
        boolean headerAssumed,
        boolean titled,
        boolean dense,
        long rows)
        implements Serializable {
    CsvLayout endingAt(long position) {
        return new CsvLayout(dialect, start, position, width, header, headerAssumed, titled, dense, rows);
    }

    boolean isNamed(int ordinal) {
        return ordinal < header.size() && !header.get(ordinal).isEmpty();
    }

    /**
     * A different name for each column. Spark adds the position to every repeated name; detection leaves the first as
     * it is and numbers the others.
     */
    List<String> names(boolean detect) {
        Map<String, Integer> counts = new HashMap<>();
        for (String name : header) {
            counts.merge(name.toLowerCase(Locale.ROOT), 1, Integer::sum);
        }
        Set<String> taken = new HashSet<>();
        List<String> names = new ArrayList<>();
        for (int i = 0; i < width; i++) {
            String written = isNamed(i) ? header.get(i) : "";
            boolean repeated = counts.getOrDefault(written.toLowerCase(Locale.ROOT), 0) > 1;
            String base = written.isEmpty() ? "_c" + i : repeated && !detect ? written + i : written;
            String name = base;
            for (int suffix = 2;
                    (!name.equals(written) && counts.containsKey(name.toLowerCase(Locale.ROOT)))
                            || !taken.add(name.toLowerCase(Locale.ROOT));
                    suffix++) {
                name = base + "_" + suffix;
            }
            names.add(name);
        }
        return names;
    }
}
