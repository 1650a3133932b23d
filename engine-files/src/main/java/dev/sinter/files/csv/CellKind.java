package dev.sinter.files.csv;

import dev.sinter.files.dates.DateText;
import dev.sinter.serde.csv.CsvInference;
import dev.sinter.text.TextParsers;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** What a cell near the top of a file looks like, which is all that finding the separator and the header needs. */
enum CellKind {
    EMPTY,
    /** Something that people write for a missing value. */
    MARKER,
    TEXT,
    BOOLEAN,
    YEAR,
    NUMBER,
    DATE;

    private static final int LONGEST_VALUE = 120;
    private static final List<String> MARKERS = List.of(
            "n/a", "na", "n.a.", "null", "none", "nil", "-", "--", "?", ".", "\\n", "#n/a", "#div/0!", "#value!",
            "#ref!", "#num!", "#name?", "#null!");

    static CellKind of(String cell) {
        byte[] bytes = cell.strip().getBytes(StandardCharsets.UTF_8);
        int end = bytes.length;
        if (end == 0) {
            return EMPTY;
        }
        if (isMarker(bytes, 0, end) || TextParsers.spells(bytes, 0, end, "nan")) {
            return MARKER;
        }
        if (CsvInference.isBoolean(bytes, 0, end)) {
            return BOOLEAN;
        }
        NumberText number = new NumberText();
        if (number.scan(bytes, 0, end, '.') || number.scan(bytes, 0, end, ',')) {
            boolean year = end == 4
                    && number.wholeDigits == 4
                    && (bytes[0] == '1' ? bytes[1] >= '8' : bytes[0] == '2' && bytes[1] <= '1');
            return year ? YEAR : NUMBER;
        }
        DateText date = new DateText();
        return date.scan(bytes, 0, end) && (date.isValid(true) || date.isValid(false)) ? DATE : TEXT;
    }

    static CellKind of(byte[] data, int start, int end) {
        return end - start > LONGEST_VALUE ? TEXT : of(new String(data, start, end - start, StandardCharsets.UTF_8));
    }

    static boolean isMarker(byte[] data, int start, int end) {
        for (int i = 0; i < MARKERS.size(); i++) {
            String marker = MARKERS.get(i);
            boolean same = marker.length() == end - start;
            for (int at = 0; same && at < marker.length(); at++) {
                same = Character.toLowerCase(data[start + at] & 0xFF) == marker.charAt(at);
            }
            if (same) {
                return true;
            }
        }
        return false;
    }

    boolean isTyped() {
        return compareTo(TEXT) > 0;
    }
}
