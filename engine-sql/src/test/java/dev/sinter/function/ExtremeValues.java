package dev.sinter.function;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** SQL for the values at the edges of each type that a signature can name. */
final class ExtremeValues {
    private static final String NINES = "9".repeat(38);
    private static final Map<String, List<String>> VALUES = new TreeMap<>();

    static {
        add("boolean", "boolean", "true", "false");
        add("tinyint", "tinyint", "-128Y", "127Y", "0Y");
        add("smallint", "smallint", "-32768S", "32767S", "1S");
        add("int", "int", "-2147483648", "2147483647", "0", "-1", "1", "2", "16");
        add("bigint", "bigint", "-9223372036854775808L", "9223372036854775807L", "0L", "-1L", "3L");
        add("float", "float", "float('NaN')", "float('-inf')", "3.4028234E38F", "0.5F");
        add(
                "double",
                "double",
                "double('NaN')",
                "double('inf')",
                "-1.7976931348623157E308",
                "4.9E-324",
                "-0.0D",
                "0.5D");
        add("decimal", "decimal(9,2)", NINES + "BD", "-0." + NINES, "999999999999999999BD", "0.00", "-2.5");
        add(
                "string",
                "string",
                "''",
                "' '",
                "'a'",
                "'é€😀'",
                "'-1'",
                "'%(['",
                "'\\\\'",
                "'UTC'",
                "'day'",
                "string(X'F0')");
        add("binary", "binary", "X''", "X'00FF80'", "X'61'");
        add(
                "date",
                "date",
                "DATE'0001-01-01'",
                "DATE'9999-12-31'",
                "DATE'2024-02-29'",
                "date_add(DATE'1970-01-01', 2147483647)");
        add(
                "timestamp",
                "timestamp",
                "timestamp(9223372036854L)",
                "timestamp(-9223372036854L)",
                "TIMESTAMP'1969-12-31 23:59:59.999999'");
        add(
                "timestamp_ntz",
                "timestamp_ntz",
                "TIMESTAMP_NTZ'0001-01-01 00:00:00'",
                "TIMESTAMP_NTZ'9999-12-31 23:59:59.999999'");
        add(
                "day-time",
                "interval day to second",
                "INTERVAL '106751991 04:00:54.775807' DAY TO SECOND",
                "INTERVAL '-106751991' DAY",
                "INTERVAL '0' SECOND");
        add(
                "year-month",
                "interval year to month",
                "INTERVAL '178956970-7' YEAR TO MONTH",
                "INTERVAL '-178956970-8' YEAR TO MONTH",
                "INTERVAL '0' MONTH");
        add(
                "array",
                "array<int>",
                "array()",
                "array(NULL, 2147483647, 0)",
                "array('', NULL, 'é')",
                "array(array(1), NULL)",
                "array(double('NaN'), -0.0D)");
        add("map", "map<string,int>", "map()", "map('', NULL, 'a', 1)", "map(1, array(2))");
        add("struct", "struct<a:int>", "named_struct('a', NULL, 'b', '')", "struct(array(1))");
    }

    private ExtremeValues() {}

    private static void add(String word, String type, String... values) {
        List<String> all = new ArrayList<>(List.of(values));
        all.add("CAST(NULL AS " + type + ")");
        VALUES.put(word, all);
    }

    /** Arguments for a signature. Parameters that take any type mostly get the same one, or few calls would resolve. */
    static List<String> arguments(String signature, boolean small, Random random) {
        List<String> arguments = new ArrayList<>();
        String favourite = pick(List.copyOf(VALUES.keySet()), random);
        for (String parameter : signature.isEmpty() ? new String[0] : signature.split(",", -1)) {
            if (parameter.matches(".*(\\?|=.*|\\.\\.\\.)") && random.nextInt(3) == 0) {
                break;
            }
            String words = parameter.replaceAll("=.*|[?. ]", "");
            for (int count = parameter.endsWith("...") ? 1 + random.nextInt(2) : 1; count > 0; count--) {
                String value = valueOf(pick(List.of(words.split("\\|", -1)), random), favourite, random);
                arguments.add(small && value.matches("(?s).*(\\d{7}|0001-|9999-).*") ? "300" : value);
            }
        }
        return arguments;
    }

    private static String valueOf(String word, String favourite, Random random) {
        List<String> kinds = switch (word) {
            case "integral" -> List.of("tinyint", "smallint", "int", "bigint");
            case "numeric" -> List.of("tinyint", "int", "bigint", "float", "double", "decimal");
            case "T" -> List.of(favourite);
            default ->
                VALUES.containsKey(word) ? List.of(word) : List.of(favourite, favourite, "int", "decimal", "string");
        };
        return random.nextInt(20) == 0 ? "NULL" : pick(VALUES.getOrDefault(pick(kinds, random), List.of()), random);
    }

    private static String pick(List<String> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
