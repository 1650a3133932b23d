package dev.sinter.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.Session;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Declared and altered tables give the same rows on both engines. */
class TableDefinitionsOnSparkTest {
    @Test
    void aTableInMemoryIsAltered() {
        try (BothEngines both = new BothEngines()) {
            both.run(
                    "CREATE TABLE altered (id INT, s ARRAY<STRUCT<a: INT>>, c CHAR(2) DEFAULT 'x') PARTITIONED BY (p INT)");
            both.run(
                    "INSERT INTO altered BY NAME SELECT id, id % 3 AS p, array(named_struct('a', id)) AS s FROM range(9)");
            both.run("ALTER TABLE altered ADD COLUMNS (n INT DEFAULT 7, s.element.b STRING FIRST)");
            both.run("ALTER TABLE altered DROP PARTITION (p = 0)");
            both.run("ALTER TABLE altered PARTITION (p = 1) RENAME TO PARTITION (p = 5)");
            both.run("INSERT INTO altered REPLACE WHERE id > 6 VALUES (10, NULL, DEFAULT, DEFAULT, 6)");
            assertThat(both.same("SELECT * FROM altered ORDER BY id")).hasSize(5);
            assertThat(both.same("SHOW PARTITIONS altered")).hasSize(3);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"ROW FORMAT DELIMITED FIELDS TERMINATED BY '|'", "STORED AS PARQUET"})
    void hivesFilesAreWrittenAndRead(String format, @TempDir Path folder) {
        try (BothEngines both = new BothEngines()) {
            for (Session session : new Session[] {both.local, both.spark}) {
                String path = folder.resolve(session == both.local ? "local" : "spark")
                        .toUri()
                        .toString();
                session.sql("CREATE TABLE plain (id INT, c STRING) PARTITIONED BY (p INT) " + format + " LOCATION '"
                        + path + "'");
                session.sql("INSERT INTO plain SELECT id, 'x', id % 3 FROM range(9)");
                session.sql("CREATE TABLE padded (id INT, c CHAR(2)) PARTITIONED BY (p INT) " + format + " LOCATION '"
                        + path + "'");
            }
            both.run("ALTER TABLE padded DROP PARTITION (p = 0)");
            both.run("ALTER TABLE padded PARTITION (p = 1) RENAME TO PARTITION (p = 5)");
            assertThat(both.same("SELECT id, c, p FROM padded WHERE c = 'x' ORDER BY id"))
                    .hasSize(6);
            assertThat(both.same("SELECT id FROM padded WHERE p = 5 ORDER BY id"))
                    .hasSize(3);
        }
    }
}
