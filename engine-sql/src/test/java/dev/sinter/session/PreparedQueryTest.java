package dev.sinter.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.context.Cancellation;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.function.Arguments;
import dev.sinter.function.CustomFunction;
import dev.sinter.parser.ParameterValues;
import dev.sinter.result.RowCursor;
import dev.sinter.types.AtomicType;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PreparedQueryTest {
    private final SessionState session = new SessionState(Map.of("time_zone", "UTC"));

    @BeforeEach
    void createTable() {
        run(session, "CREATE TABLE t (id BIGINT, tiny TINYINT, price DECIMAL(6, 2), name STRING, code CHAR(3))");
        run(session, "INSERT INTO t SELECT id, tinyint(id), id / 4, concat('n', id), string(id) FROM range(20)");
    }

    @AfterEach
    void close() {
        session.close();
    }

    private static void run(SessionState where, String sql) {
        where.run(sql, new Cancellation());
    }

    private PreparedQuery prepare(String sql) {
        return new PreparedQuery(session, session.prepare(sql));
    }

    private String rows(StartedStatement started, Cancellation cancellation) {
        StringJoiner values = new StringJoiner(" ");
        try (RowCursor cursor = RowCursor.open(session, started, cancellation)) {
            while (cursor.next()) {
                values.add(cursor.text(0));
            }
        }
        return values.toString();
    }

    private String rows(PreparedQuery query, Expression... values) {
        Cancellation cancellation = new Cancellation();
        return rows(query.start(ParameterValues.of(List.of(values)), cancellation), cancellation);
    }

    /** The third run is the first to use a template that an earlier one made. */
    private void assertGives(String expected, PreparedQuery query, Expression... values) {
        for (int i = 0; i < 3; i++) {
            assertThat(rows(query, values)).isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            int    | true  | SELECT name FROM t WHERE id = ?
            long   | true  | SELECT name FROM t WHERE tiny < ? ORDER BY id
            int    | true  | SELECT name FROM t WHERE ? BETWEEN id AND 5 OR tiny NOT IN (1, 2, 3) ORDER BY id
            int    | true  | SELECT name FROM t WHERE id IN (7, ?) ORDER BY id
            int    | true  | SELECT count(*) FROM t a JOIN t b ON a.id = b.id AND b.tiny >= ?
            long   | true  | SELECT count(*) FROM t WHERE id IN (SELECT tiny FROM t WHERE id > ?)
            string | true  | SELECT id FROM t WHERE substr(name, 2) = ?
            string | false | SELECT id FROM t WHERE code = ?
            string | false | SELECT name FROM t WHERE id = ?
            int    | false | SELECT id FROM t WHERE price = ?
            int    | false | SELECT round(price, ? % 3) FROM t ORDER BY id
            int    | false | SELECT id = ? FROM t ORDER BY id
            int    | false | SELECT id FROM t ORDER BY id LIMIT ?
            int    | false | SELECT id FROM t WHERE id = ? AND rand() < 2
            """)
    void answersAsAFreshAnalysisDoes(String type, boolean kept, String sql) {
        PreparedQuery query = prepare(sql);
        List<Expression> values = List.of();
        for (int number : new int[] {1, 2, 3, 19, 0, 300, 4}) {
            values = List.of(
                    type.equals("int")
                            ? Literal.of(number)
                            : type.equals("long") ? Literal.of((long) number) : Literal.of("" + number));
            Cancellation cancellation = new Cancellation();
            String fresh =
                    rows(session.start(session.prepare(sql), ParameterValues.of(values), cancellation), cancellation);
            assertThat(rows(query, values.get(0))).as("for " + number).isEqualTo(fresh);
        }
        assertThat(query.templateFor(values, new Cancellation()) != null).isEqualTo(kept);
    }

    @Test
    void takesValuesOfOtherTypes() {
        PreparedQuery query = prepare("SELECT name FROM t WHERE id = ?");
        assertGives("n3", query, Literal.of(3));
        assertGives("", query, Literal.of(1L << 32 | 3));
        assertGives("", query, Literal.nullOf(AtomicType.LONG));
        assertGives("n4", query, Literal.of(new BigDecimal("4.0")));
        assertGives("n5", query, Literal.of("5"));
    }

    @Test
    void seesRowsAndTablesChange() {
        PreparedQuery query = prepare("SELECT * FROM t WHERE id = ?");
        assertGives("", query, Literal.of(99));
        try (SessionState other = session.newSession()) {
            run(other, "INSERT INTO t (id) VALUES (99)");
            assertGives("99", query, Literal.of(99));
            run(other, "CREATE OR REPLACE TABLE t AS SELECT 'new' AS first, 99 AS id");
            assertGives("new", query, Literal.of(99));
            run(session, "CREATE TEMPORARY VIEW t AS SELECT 'hiding' AS first, 99 AS id");
            assertGives("hiding", query, Literal.of(99));
            run(session, "DROP VIEW t");
            assertGives("new", query, Literal.of(99));
            run(other, "ALTER TABLE t RENAME TO u");
            assertThatThrownBy(() -> rows(query, Literal.of(99))).hasMessageContaining("does not exist");
        }
    }

    @Test
    void seesViewsAndSettingsChange() {
        run(session, "CREATE VIEW v AS SELECT id, 0 AS seconds FROM t");
        PreparedQuery query = prepare("SELECT hour(timestamp_seconds(seconds)) FROM v WHERE id = ?");
        assertGives("0", query, Literal.of(1));
        run(session, "SET time_zone = 'Asia/Tokyo'");
        assertGives("9", query, Literal.of(1));
        run(session, "CREATE OR REPLACE VIEW v AS SELECT id, 3600 AS seconds FROM t");
        assertGives("10", query, Literal.of(1));
    }

    @Test
    void seesAFunctionThatHidesABuiltInOne() {
        PreparedQuery query = prepare("SELECT upper(name) FROM t WHERE id = ?");
        assertGives("N1", query, Literal.of(1));
        session.extensions().register("upper", new CustomFunction() {
            @Override
            public Kind kind() {
                return Kind.SCALAR;
            }

            @Override
            public String name() {
                return "upper";
            }

            @Override
            public String signature() {
                return "upper(string)";
            }

            @Override
            public Expression resolve(Arguments arguments) {
                return arguments.list().get(0);
            }
        });
        assertGives("n1", query, Literal.of(1));
    }

    @Test
    void drawsNewRandomNumbersAndReadsFilesAfresh(@TempDir Path folder) throws IOException {
        PreparedQuery random = prepare("SELECT uuid() FROM t WHERE id = ?");
        assertThat(Stream.generate(() -> rows(random, Literal.of(1))).limit(4)).doesNotHaveDuplicates();

        Path file = Files.writeString(folder.resolve("rows.csv"), "id,name\n1,one\n");
        PreparedQuery query = prepare("SELECT * FROM '" + file + "' WHERE id = ?");
        assertGives("1", query, Literal.of(1));
        Files.writeString(file, "name,id\nuno,1\n");
        assertGives("uno", query, Literal.of(1));
    }

    @Test
    void findsRangesOfAnAscendingColumn() {
        run(session, "CREATE TABLE sorted AS SELECT id DIV 3 AS k FROM range(200000)");
        PreparedQuery query = prepare("SELECT count(*) FROM sorted WHERE k BETWEEN ? AND ?");
        Random random = new Random(1);
        for (int i = 0; i < 60; i++) {
            // The first row group ends within the rows of 21,845, and the last key has two rows.
            int low = (i % 3 == 0 ? 21_845 : i % 3 == 1 ? 66_666 : 683 * i) - random.nextInt(3);
            int high = low + (i % 4 == 0 ? random.nextInt(30_000) : random.nextInt(3));
            long expected = Math.min(200_000, 3L * (high + 1)) - 3L * low;
            assertThat(rows(query, Literal.of(low), Literal.of(high))).isEqualTo("" + expected);
        }
    }
}
