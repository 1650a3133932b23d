package dev.sinter.files.parquet.metadata;

import java.util.Locale;

/**
 * The program that wrote a file, which decides whether its bounds of strings and decimals can be believed.
 *
 * @param application the name in lower case, which is empty if the footer has none
 */
public record WriterVersion(String application, int major, int minor) {
    private static final String SEPARATOR = " version ";

    /** Parses a footer's {@code parquet-mr version 1.8.1 (build 4aba4da)}. A number that is not there counts as 0. */
    public static WriterVersion of(String createdBy) {
        String text = createdBy.strip().toLowerCase(Locale.ROOT);
        int space = text.indexOf(' ');
        int separator = text.indexOf(SEPARATOR);
        String version = separator < 0 ? "" : text.substring(separator + SEPARATOR.length());
        int dot = version.indexOf('.');
        return new WriterVersion(
                space < 0 ? text : text.substring(0, space),
                number(version, 0),
                dot < 0 ? 0 : number(version, dot + 1));
    }

    /**
     * Whether bounds of strings and binary values hold. parquet-mr garbled them before 1.8 (PARQUET-251), at times without
     * naming itself; it compared signed bytes before 1.10, as parquet-cpp did before 1.3 (PARQUET-686).
     */
    public boolean boundsBytes() {
        return switch (application) {
            case "" -> false;
            case "parquet-mr" -> isAtLeast(1, 10);
            case "parquet-cpp" -> isAtLeast(1, 3);
            default -> true;
        };
    }

    /**
     * Whether bounds of decimals that are stored as bytes hold. parquet-cpp compared them byte by byte until Arrow 4
     * (PARQUET-2003), and so have ClickHouse and Polars, so only writers that are known to be right are believed.
     */
    public boolean boundsDecimalBytes() {
        return switch (application) {
            case "parquet-mr" -> isAtLeast(1, 10);
            case "parquet-cpp-arrow" -> isAtLeast(4, 0);
            case "sinter", "duckdb" -> true;
            default -> false;
        };
    }

    private boolean isAtLeast(int leastMajor, int leastMinor) {
        return major > leastMajor || (major == leastMajor && minor >= leastMinor);
    }

    private static int number(String text, int start) {
        int end = start;
        while (end < Math.min(text.length(), start + 9) && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
            end++;
        }
        return end == start ? 0 : Integer.parseInt(text, start, end, 10);
    }
}
