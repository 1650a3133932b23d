package dev.sinter.execution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.DataFrame;
import dev.sinter.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Generated source is the same whatever the names, literals, comments, options, file names and parameters say. */
class HostileTextTest {
    private static final Pattern CLASSES = Pattern.compile("(?ms)^Generated code:\n(.*?^}$)");

    /** {@code #} is the text as a name, {@code @} as a literal, and {@code :p} as a parameter. Each gives the text. */
    private static final List<String> QUERIES = List.of(
            "SELECT max(#) AS # FROM # AS # WHERE # || '' = @ AND # IN (@, 'x', :p) AND startswith(#, @)",
            "SELECT CASE WHEN id > 0 THEN @ ELSE :p END AS # FROM range(2) GROUP BY 1",
            "SELECT # FROM # GROUP BY ROLLUP (#) HAVING count(DISTINCT # || @) FILTER (WHERE # = @) > 0 AND # = :p",
            "SELECT DISTINCT a.# FROM # a JOIN # b ON a.# = b.# AND a.id + length(@ || b.#) > b.id",
            "SELECT /*+ MERGE(b) */ max(a.#) FROM # a FULL JOIN # b ON a.# = b.# || substr(@, 1, 0)",
            "SELECT /*+ SHUFFLE_HASH(b) */ max(b.#) FROM # a LEFT JOIN # b USING (#)",
            "SELECT max(a.#) FROM # a JOIN # b ON a.# < b.# || @",
            "SELECT max(#) FROM # a WHERE EXISTS (SELECT 1 FROM # b WHERE b.# = a.#) AND # = (SELECT max(#) FROM #)",
            "SELECT lag(#, 9, @) OVER # AS # FROM # WINDOW # AS (PARTITION BY # ORDER BY id) ORDER BY 1 LIMIT 1",
            "SELECT /*+ REPARTITION(2) */ # FROM # UNION SELECT @ INTERSECT SELECT :p ORDER BY #",
            "SELECT max(x.#) FROM # LATERAL VIEW explode(array(#, @)) x AS #",
            "SELECT max(named_struct(@, #).#) FROM #",
            "SELECT max(CAST(struct(#) AS STRUCT<#: STRING COMMENT @>).#) FROM #",
            "SELECT max(map(@, #)[@]) FROM #",
            "SELECT max(transform(array(s), # -> # || substr(@, 1, id - id))[0]) FROM # AS t (id, s)",
            "SELECT max(from_json(to_json(struct(#)), 'map<string, string>', map('columnNameOfCorruptRecord', @))[@]) FROM #",
            "SELECT max(coalesce(try_cast(# AS INT) || '', IF(id < 0, raise_error(@), replace(#, @, :p)))) FROM #",
            "SELECT # FROM (SELECT # AS k, # AS v FROM #) PIVOT (max(v) FOR k IN (@ AS #))",
            "SELECT max(k) FROM # UNPIVOT (v FOR k IN (#))",
            "WITH RECURSIVE r (#, n) AS (SELECT @, 0 UNION ALL SELECT #, n + 1 FROM r WHERE n < 1) SELECT max(#) FROM r",
            "SELECT max(#) FROM VALUES (@), (:p) AS # (#)",
            "SELECT max(#) FROM files WHERE # = @ AND input_file_name() <> @");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\"); marker(\"'`",
                "*/ marker /* // \\",
                "\\u000a marker \\u0022 \\uXX",
                "marker\r\n} {\u2028",
                "$marker ${row} $1 %s",
                "GeneratedIteratorForCodegenStage",
                "processNext",
                "references",
                "class"
            })
    void textChangesNoSourceAndComesBackWhole(String text) throws IOException {
        List<String> sources = sources(text, "hostile");
        assertThat(sources).isEqualTo(sources("x".repeat(text.length()), "plain"));
        assertThat(String.join("", sources))
                .contains("extends BufferedRowIterator")
                .doesNotContain("marker", "\"", "\\", "/*", "//");
    }

    private List<String> sources(String text, String subfolder) throws IOException {
        String name = "`" + text.replace("`", "``") + "`";
        Path file =
                Files.createDirectory(folder.resolve(subfolder)).resolve(text.replaceAll("[^ -.0-~]", "-") + ".json");
        try (Session session = Session.builder()
                .config("codegen", "strict")
                .config("threads", 1)
                .build()) {
            session.sql(fill("CREATE TABLE # AS SELECT id, @ AS # FROM range(3)", text, name));
            Files.writeString(
                    file,
                    session.sql(fill("SELECT to_json(struct(#)) FROM #", text, name))
                            .first()
                            .getString(0));
            session.read()
                    .option("columnNameOfCorruptRecord", text + "2")
                    .json(file)
                    .createOrReplaceTempView("files");
            return QUERIES.stream()
                    .map(query -> source(session, fill(query, text, name), text))
                    .toList();
        }
    }

    private static String source(Session session, String query, String text) {
        String sql = query + " /* marker \" \\u000a */ -- marker */ \\u000a";
        Map<String, String> parameters = query.contains(":p") ? Map.of("p", text) : Map.of();
        DataFrame answer = session.sql(sql, parameters);
        assertThat(answer.collectAsList()).as(sql).extracting(row -> row.get(0)).containsExactly(text);
        String explained =
                session.sql("EXPLAIN CODEGEN " + sql, parameters).first().getString(0);
        return CLASSES.matcher(explained).results().map(found -> found.group(1)).collect(Collectors.joining("\n"));
    }

    private static String fill(String query, String text, String name) {
        return query.replace("#", name)
                .replace("@", "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'");
    }
}
