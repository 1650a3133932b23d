package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** JSON files as queries see them. */
class JsonFilesTest {
    private static final String QUERY = "SELECT name, sum(age) FROM people WHERE age > 10 GROUP BY name";

    private final Session session = Session.create();

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        session.close();
    }

    private String file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text).toString().replace('\\', '/');
    }

    private String rows(String query) {
        return session.sql(query).collectAsList().toString();
    }

    @Test
    void aGroupedSumHasTheseFourPlans() throws IOException {
        String path = file("people.json", """
                {"name": "Ann", "age": 30, "town": "Oslo"}
                {"name": "Bo", "age": 9}
                {"name": "Ann", "age": 12}
                {"name": "Cy"}
                """);
        session.sql("SET threads = 2");
        session.read().json(path).createOrReplaceTempView("people");
        String plans = session.sql("EXPLAIN EXTENDED " + QUERY).first().getString(0);
        assertThat(plans.replaceAll("#\\d+", "")
                        .replace('\\', '/')
                        .replace(path, "people.json")
                        .strip())
                .isEqualTo("""
                == Parsed Logical Plan ==
                'Select ['name, sum('age)] GROUP BY ['name]
                +- 'Filter ('age > 10)
                   +- 'UnresolvedRelation [people]

                == Analyzed Logical Plan ==
                name: string, sum(age): bigint
                Project [name, sum(age) AS sum(age)]
                +- Aggregate [name], [sum(age) AS sum(age)]
                   +- Filter (age > 10)
                      +- Relation json [age, name, town]

                == Optimized Logical Plan ==
                Project [name, sum(age) AS sum(age)]
                +- Aggregate [name], [sum(age) AS sum(age)]
                   +- Filter (age > 10)
                      +- Scan json [age, name]

                == Physical Plan ==
                *(2) Project [name, longSum(sign(high), high, low) AS sum(age)]
                +- *(2) HashAggregate(keys=[name], functions=[sum(age)])
                   +- Exchange hashpartitioning(name)
                      +- *(1) HashAggregate(keys=[name], functions=[partial_sum(age)])
                         +- *(1) Filter (age > 10)
                            +- *(1) FileScan json people.json [age, name] Files: 1 of 1, PartitionFilters: [], \
                PushedFilters: [GreaterThan(age,10)], ReadSchema: struct<age:bigint,name:string>""");
        assertThat(rows(QUERY)).isEqualTo("[[Ann,42]]");
    }

    @Test
    void theSpellingDecidesOrderAndTypes() throws IOException {
        String path = file("sales.json", "[\n  {\"price\": 59.80, \"day\": \"2025-05-17\"}\n]");
        assertThat(rows("SELECT *, typeof(day) FROM '" + path + "'")).isEqualTo("[[59.80,2025-05-17,date]]");
        assertThat(rows("SELECT *, typeof(day) FROM json.`" + path + "`")).isEqualTo("[[2025-05-17,59.8,string]]");
    }

    @Test
    void typesAreInferredAcrossFiles() throws IOException {
        file("1.json", "{\"id\": 1, \"place\": null}");
        file("2.json", "");
        file("3.json", "{\"id\": 2.5, \"place\": {\"town\": \"Oslo\"}}");
        assertThat(rows("SELECT id, place.town FROM json.`" + folder + "` ORDER BY id"))
                .isEqualTo("[[1.0,null], [2.5,Oslo]]");
    }

    @Test
    void aDroppedRecordIsDroppedWhicheverColumnsAreRead() throws IOException {
        String path = file("some.json", "{\"a\": 1}\n{\"a\": \"x\"}\n{\n");
        session.sql("CREATE TEMPORARY VIEW t (a INT) USING json OPTIONS (path '" + path + "', mode 'DROPMALFORMED')");
        assertThat(rows("SELECT count(*) FROM t")).isEqualTo("[[1]]");
    }

    @Test
    void everyTypeReadsBackEqual() {
        DataFrame written = session.sql("""
                SELECT true a, -128Y b, 1S c, 2 d, 9223372036854775807 e, 0.1F f, double('NaN') g, 1e-300 h,
                  1234567890123456789012345678.0123456789 i, 'é😀"\\n' j, X'00FF' k, DATE'0001-01-01' l,
                  TIMESTAMP'1800-01-02 03:04:05.678901' m, TIMESTAMP_NTZ'9999-12-31 23:59:59.999999' n,
                  INTERVAL '-1-2' YEAR TO MONTH o, INTERVAL '1 02:03:04.000005' DAY TO SECOND p,
                  array(named_struct('x', 1, 'y', ''), NULL) q, map(DATE'2025-01-02', array(1.5, NULL)) r, int(NULL) s
                """);
        String path = folder.resolve("out").toString();
        written.write()
                .option("timeZone", "Europe/Oslo")
                .option("compression", "gzip")
                .json(path);
        DataFrame read = session.read().schema(written.schema()).json(path);
        assertThat(read.selectExpr("string(struct(*))", "hex(k)").collectAsList())
                .isEqualTo(written.selectExpr("string(struct(*))", "hex(k)").collectAsList());
    }

    @Test
    void copyKeepsColumnsThatAreNull() throws IOException {
        Path out = folder.resolve("out.json");
        session.sql("COPY (SELECT int(NULL) b, 1 a) TO '" + out.toString().replace('\\', '/') + "'");
        assertThat(Files.readString(out)).isEqualTo("{\"b\":null,\"a\":1}\n");
    }
}
