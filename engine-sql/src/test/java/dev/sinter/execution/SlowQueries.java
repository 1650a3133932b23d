package dev.sinter.execution;

import java.util.List;

/** Queries that run for hours, each in another place. They read the table {@code words} of {@link #SETUP}. */
public final class SlowQueries {
    public static final String SETUP =
            "CREATE TABLE words AS SELECT id, repeat('a', 60 + CAST(id % 3 AS INT)) || '!' AS word FROM range(3000)";

    private static final String BACKTRACKS = "'(.*a){25}$'";
    private static final String CONSTANT = "(repeat('a', 60) || '!')";
    private static final String TEXT = "repeat('a', 60 + CAST(id AS INT)) || '!'";
    private static final String LONG_TEXT = "repeat('a', 2000000 + CAST(id AS INT))";
    private static final String NUMBERS = "sequence(1, 200000 + CAST(id AS INT))";

    public static final List<String> ALL = List.of(
            "SELECT sum(id % 7) FROM range(1000000000000000)",
            "SELECT " + TEXT + " RLIKE " + BACKTRACKS + " FROM range(5)",
            "SELECT count(*) FROM words WHERE word RLIKE " + BACKTRACKS,
            "SELECT max(regexp_replace(" + TEXT + ", " + BACKTRACKS + ", '')) FROM range(5)",
            "SELECT explode(split(" + TEXT + ", " + BACKTRACKS + ")) FROM range(5)",
            "SELECT str_to_map(" + TEXT + ", " + BACKTRACKS + ") FROM range(5)",
            "SELECT max(regexp_count(" + TEXT + ", " + BACKTRACKS + ")) OVER (ORDER BY id) FROM range(5)",
            "SELECT a.id FROM words a LEFT JOIN range(5) b ON a.word || b.id RLIKE " + BACKTRACKS,
            "SELECT " + CONSTANT + " RLIKE " + BACKTRACKS,
            "VALUES (" + CONSTANT + " RLIKE " + BACKTRACKS + ")",
            "SELECT 1 LIMIT regexp_count(" + CONSTANT + ", " + BACKTRACKS + ")",
            "SELECT round(1.5, regexp_count(" + CONSTANT + ", " + BACKTRACKS + "))",
            "SELECT (SELECT " + CONSTANT + " FROM range(1)) RLIKE " + BACKTRACKS,
            "SELECT (SELECT sum(id % 7) FROM range(1000000000000000))",
            "SELECT levenshtein(" + LONG_TEXT + ", repeat('b', 1000000)) FROM range(5)",
            "SELECT jaro_winkler_similarity(" + LONG_TEXT + ", repeat('b', 1000000)) FROM range(5)",
            "SELECT " + LONG_TEXT + " || 'bc' LIKE '%' || repeat('a_', 200000) || 'b' || '%d' || id FROM range(5)",
            "SELECT " + LONG_TEXT + " || 'b' LIKE '%' || repeat('a_', 200000) || 'b' FROM range(5000)",
            "SELECT max(sha2(" + LONG_TEXT + ", 512)) FROM range(1000000)",
            "SELECT max(size(array_distinct(sort_array(reverse(" + NUMBERS + "))))) FROM range(100000)",
            "SELECT aggregate(" + NUMBERS + ", 0L, (a, x) -> a + aggregate(" + NUMBERS + ", 0L, (b, y) -> b + x % y))"
                    + " FROM range(5)",
            "SELECT transform(sequence(1, 1000), x -> md5(" + LONG_TEXT + " || x)) FROM range(1000)",
            "SELECT count(*) FROM range(1000000) a JOIN range(1000000) b ON a.id * b.id % 7 = 9 + a.id % 2",
            "WITH RECURSIVE r(n) MAX RECURSION LEVEL 2000000000 AS (SELECT 1L UNION ALL SELECT n + 1 FROM r)"
                    + " SELECT max(n) FROM r",
            "CREATE TABLE never AS SELECT id FROM range(1000000000000000) WHERE id * id % 4 = 3",
            "CACHE TABLE never AS SELECT id FROM range(1000000000000000) WHERE id % 4 * (id % 4) = 3");

    private SlowQueries() {}
}
