package dev.sinter.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.sinter.Session;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.jdbc.BadSqlGrammarException;
import org.springframework.jdbc.core.DataClassRowMapper;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.namedparam.NamedParameterJdbcTemplate;
import org.springframework.jdbc.core.simple.SimpleJdbcInsert;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;
import sqlline.SqlLine;

/** Drives the driver through a real pool, framework and shell. */
class ToolsTest {
    record Order(long id, String city, BigDecimal amount, LocalDate day) {}

    @Test
    void springWorksThroughHikari() {
        HikariConfig config = new HikariConfig();
        try (Session session = Session.create()) {
            config.setDataSource(session.dataSource());
            config.setMaximumPoolSize(2);
            try (HikariDataSource pool = new HikariDataSource(config)) {
                JdbcTemplate jdbc = new JdbcTemplate(pool);
                session.sql("CREATE TABLE orders (id BIGINT NOT NULL, city STRING, amount DECIMAL(8, 2), day DATE)");
                LocalDate day = LocalDate.of(2025, 1, 2);
                String insert = "INSERT INTO orders VALUES (?, ?, ?, ?)";
                assertThat(jdbc.batchUpdate(
                                insert,
                                List.of(new Object[] {1, "Oslo", 1.5, day}, new Object[] {2, null, null, null})))
                        .containsExactly(1, 1);
                assertThat(new SimpleJdbcInsert(jdbc)
                                .withTableName("orders")
                                .execute(Map.of("id", 3, "city", "Lima", "day", day)))
                        .isOne();
                assertThat(new NamedParameterJdbcTemplate(jdbc)
                                .query(
                                        "SELECT * FROM orders WHERE id IN (:ids) AND (:city IS NULL OR city = :city)",
                                        Map.of("ids", List.of(1, 2), "city", "Oslo"),
                                        new DataClassRowMapper<>(Order.class)))
                        .containsExactly(new Order(1, "Oslo", new BigDecimal("1.50"), day));
                assertThat(jdbc.queryForRowSet("SELECT * FROM orders").last()).isTrue();
                assertThatThrownBy(() -> jdbc.execute("SELECT * FROM missing"))
                        .isInstanceOf(BadSqlGrammarException.class);
                assertThatThrownBy(() -> jdbc.update(insert, null, null, null, null))
                        .isInstanceOf(DataIntegrityViolationException.class);

                TransactionTemplate transaction = new TransactionTemplate(new DataSourceTransactionManager(pool));
                transaction.executeWithoutResult(status -> {
                    assertThat(jdbc.update("DELETE FROM orders")).isEqualTo(3);
                    status.setRollbackOnly();
                });
                transaction.setReadOnly(true);
                Long count =
                        transaction.execute(status -> jdbc.queryForObject("SELECT count(*) FROM orders", Long.class));
                assertThat(count).isEqualTo(3);
                assertThat(jdbc.update("DELETE FROM orders WHERE id > ?", 1)).isEqualTo(2);
            }
            assertThat(session.table("orders").count()).isOne();
        }
    }

    @Test
    void hikariKeepsANamedCatalogAcrossItsConnections() {
        HikariConfig config = new HikariConfig();
        config.setDataSourceClassName(SinterDataSource.class.getName());
        config.addDataSourceProperty("url", "jdbc:sinter:catalog=pooled;threads=2");
        config.setSchema("default");
        config.setMaximumPoolSize(4);
        try (HikariDataSource pool = new HikariDataSource(config)) {
            JdbcTemplate jdbc = new JdbcTemplate(pool);
            jdbc.execute("CREATE TABLE t (a INT)");
            pool.getHikariPoolMXBean().softEvictConnections();
            IntStream.range(0, 40).parallel().forEach(i -> jdbc.update("INSERT INTO t VALUES (?)", i));
            assertThat(jdbc.queryForObject("SELECT sum(a) FROM t", Integer.class))
                    .isEqualTo(780);
        } finally {
            SinterDriver.dropCatalog("pooled");
        }
    }

    @Test
    void sqllineListsAndQueries(@TempDir Path directory) throws IOException {
        Path script = Files.writeString(directory.resolve("script.sql"), """
                CREATE TABLE towns (town STRING, sizes ARRAY<INT>);
                INSERT INTO towns VALUES ('Oslo', array(1, 2)), ('Lima', NULL);
                !tables
                !columns towns
                !primarykeys towns
                !dbinfo
                SELECT upper(town) AS loud, sizes FROM towns;
                """);
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        SqlLine shell = new SqlLine();
        shell.setOutputStream(output);
        shell.setErrorStream(output);
        String[] arguments = {
            "-u",
            "jdbc:sinter:",
            "-n",
            "",
            "-p",
            "",
            "--outputformat=csv",
            "--historyfile=" + directory.resolve("history"),
            "--run=" + script
        };
        SqlLine.Status status = shell.begin(arguments, new ByteArrayInputStream(new byte[0]), false);
        String printed = output.toString(StandardCharsets.UTF_8);
        assertThat(status).as(printed).isEqualTo(SqlLine.Status.OK);
        assertThat(printed)
                .contains("2 rows affected", "'towns','TABLE'", "'sizes','2003'", "getDatabaseProductName", "'OSLO'")
                .doesNotContain("Error", "Exception");
    }
}
