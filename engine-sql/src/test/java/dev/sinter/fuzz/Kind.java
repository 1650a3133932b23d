package dev.sinter.fuzz;

import java.util.List;

/** The classes of values that random queries tell apart. Values of one kind can be compared with each other. */
enum Kind {
    BOOLEAN(true, List.of("BOOLEAN"), List.of("true", "false"), List.of()),
    INTEGER(
            true,
            List.of("INT", "BIGINT", "INT", "BIGINT", "SMALLINT", "TINYINT"),
            List.of("0", "1", "2", "3", "5", "7", "(-1)", "(-4)", "20", "100"),
            List.of()),
    DECIMAL(
            true,
            List.of("DECIMAL(7,2)", "DECIMAL(18,2)", "DECIMAL(19,2)", "DECIMAL(38,2)"),
            List.of("0.00", "1.00", "2.00", "0.05", "(-1.50)", "3.25", "99999.99", "(-99999.99)"),
            List.of()),
    /** Small multiples of a power of two, so that the order of a sum does not matter. */
    REAL(
            true,
            List.of("DOUBLE", "DOUBLE", "FLOAT"),
            List.of("0e0", "1e0", "2e0", "0.5e0", "(-1.5e0)", "64e0"),
            List.of("'NaN'", "'Infinity'", "'-Infinity'", "'-0.0'")),
    STRING(
            true,
            List.of("STRING"),
            List.of(
                    "''",
                    "'a'",
                    "'ab'",
                    "'b'",
                    "'B'",
                    "'k1'",
                    "'k2'",
                    "'é'",
                    "'abcdefg'",
                    "'abcdefgh'",
                    "'abcdefghijklmnopq'"),
            List.of()),
    DATE(
            true,
            List.of("DATE"),
            List.of("DATE '1970-01-01'", "DATE '1969-12-31'", "DATE '1970-01-05'", "DATE '2024-02-29'"),
            List.of("'1600-01-01'", "'9999-12-31'")),
    TIMESTAMP(
            true,
            List.of("TIMESTAMP"),
            List.of(
                    "TIMESTAMP '1970-01-01 00:00:00'",
                    "TIMESTAMP '1969-12-31 23:59:59.999999'",
                    "TIMESTAMP '2024-02-29 12:00:00'"),
            List.of()),
    TIME(
            false,
            List.of("TIME", "TIME(9)"),
            List.of("TIME '00:00'", "TIME '09:30:00.5'", "TIME '23:59:59.999999'"),
            List.of()),
    BINARY(false, List.of("BINARY"), List.of("X''", "X'00'", "X'0000'", "X'61'", "X'FF'"), List.of()),
    INTERVAL(
            false,
            List.of("INTERVAL DAY TO SECOND"),
            List.of("INTERVAL '1' DAY", "INTERVAL '-3' HOUR", "INTERVAL '0' SECOND"),
            List.of()),
    MONTHS(false, List.of("INTERVAL YEAR TO MONTH"), List.of("INTERVAL '1' YEAR", "INTERVAL '-3' MONTH"), List.of()),
    ARRAY(
            false,
            List.of("ARRAY<INT>"),
            List.of("array(1)", "array(1, 2)", "array(1, NULL)", "array(0, 5, 7)", "slice(array(1), 1, 0)"),
            List.of()),
    STRUCT(
            false,
            List.of("STRUCT<a: INT, b: STRING>"),
            List.of(
                    "named_struct('a', 1, 'b', 'a')",
                    "named_struct('a', 1, 'b', 'abcdefghi')",
                    "named_struct('a', 0, 'b', CAST(NULL AS STRING))",
                    "named_struct('a', CAST(NULL AS INT), 'b', '')"),
            List.of());

    /** Whether DuckDB writes and treats such values alike. */
    final boolean portable;

    final List<String> types;
    final List<String> literals;
    private final List<String> extremes;

    Kind(boolean portable, List<String> types, List<String> literals, List<String> extremes) {
        this.portable = portable;
        this.types = types;
        this.literals = literals;
        this.extremes = extremes;
    }

    /** Texts that can be cast to one of this kind's types, and lie at its edges. */
    List<String> extremesOf(String type) {
        return switch (type) {
            case "TINYINT" -> List.of("'127'", "'-128'");
            case "SMALLINT" -> List.of("'32767'", "'-32768'");
            case "INT" -> List.of("'2147483647'", "'-2147483648'");
            case "BIGINT" ->
                List.of("'9223372036854775807'", "'-9223372036854775808'", "'9223372036854775806'", "'4294967296'");
            case "DECIMAL(18,2)" -> List.of("'9999999999999999.99'", "'-9999999999999999.99'");
            case "DECIMAL(19,2)" ->
                List.of("'92233720368547758.07'", "'92233720368547758.08'", "'-92233720368547758.08'");
            case "DECIMAL(38,2)" -> List.of("'184467440737095516.16'", "'-9999999999999999999999999.99'");
            default -> extremes;
        };
    }
}
