package dev.sinter.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.Session;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Variants give the same answers on both engines, and in each other's files. */
class VariantsOnSparkTest {
    private static final String VARIANTS = """
            SELECT id, parse_json(json) AS v
            FROM VALUES (1, '{"a": [1.50, "x"], "b": {"c": null}}'), (2, '{"a": []}'), (3, NULL) AS t(id, json)""";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id, v, array(v), v:a[0]::double, v:b, try_cast(v:a AS array<int>), is_variant_null(v:b.c) FROM t",
                "id, variant_set(v, '$.d', DATE '2024-02-29'), variant_delete(v, '$.a'), variant_strip_nulls(v) FROM t",
                "id, to_json(v), to_variant_object(struct(id, v)), coalesce(v:z, 'none'), schema_of_variant(v) FROM t",
                "id, pos, key, value FROM t, LATERAL variant_explode_outer(v:a)",
                "schema_of_variant_agg(v) FROM t"
            })
    void queries(String rest) {
        assertThat(BothEngines.rows(
                        session -> session.sql("WITH t AS (" + VARIANTS + ") SELECT " + rest + " ORDER BY 1")))
                .isNotEqualTo("[]");
    }

    @Test
    void aLocalTableIsSentToSpark() {
        try (BothEngines both = new BothEngines()) {
            both.run("CREATE TABLE documents AS " + VARIANTS);
            assertThat(both.same("SELECT id, v, v:a[1] FROM documents ORDER BY id"))
                    .hasSize(3);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "json"})
    void eachEngineReadsTheOthersFiles(String format, @TempDir Path folder) {
        try (BothEngines both = new BothEngines()) {
            for (Session writer : new Session[] {both.local, both.spark}) {
                Session reader = writer == both.local ? both.spark : both.local;
                String path =
                        folder.resolve(writer == both.local ? "local" : "spark").toString();
                writer.sql(VARIANTS).write().format(format).save(path);
                assertThat(BothEngines.rows(reader.read()
                                .format(format)
                                .schema("id int, v variant")
                                .load(path)))
                        .containsExactlyInAnyOrder(
                                "[1,{\"a\":[1.5,\"x\"],\"b\":{\"c\":null}}]", "[2,{\"a\":[]}]", "[3,null]");
            }
        }
    }
}
