package dev.sinter.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.ChildJvm;
import dev.sinter.Row;
import dev.sinter.Session;
import dev.sinter.SinterException;
import java.util.Iterator;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Large values, patterns and aggregate states, in a JVM that exits if its heap runs out. */
class LargeValuesHeapTest {
    @Test
    void sortsLargeStringsIn256Megabytes() throws Exception {
        ChildJvm.runInHeap(256, Sorts.class);
    }

    @Test
    void functionsAnswerOrRefuseIn128Megabytes() throws Exception {
        ChildJvm.runInHeap(128, Calls.class);
    }

    static final class Sorts {
        private Sorts() {}

        public static void main(String[] arguments) {
            try (Session session = Session.builder().config("threads", "2").build()) {
                descends(session, "SELECT n, s FROM " + strings(400) + " ORDER BY s DESC", 400);
                descends(
                        session,
                        "SELECT n, lag(s, 1, s) OVER (PARTITION BY n % 3 ORDER BY n) FROM " + strings(120)
                                + " ORDER BY n DESC",
                        120);
                session.sql("SET codegen = off");
                descends(session, "SELECT n, s FROM " + strings(120) + " ORDER BY s DESC LIMIT 120", 120);
            }
        }

        /** Strings of 2 MB from many morsels. */
        private static String strings(int count) {
            return "(SELECT id div 1000 AS n, lpad(id, 9, '0') || repeat('x', 2000000) AS s FROM range(" + count * 1000
                    + ") WHERE id % 1000 = 0)";
        }

        private static void descends(Session session, String query, int count) {
            long left = count;
            for (Iterator<Row> rows = session.sql(query).toLocalIterator(); rows.hasNext(); ) {
                Row row = rows.next();
                assertThat(row.getLong(0)).isEqualTo(--left);
                assertThat(row.getString(1).length()).isEqualTo(2_000_009);
            }
            assertThat(left).isZero();
        }
    }

    static final class Calls {
        private Calls() {}

        public static void main(String[] arguments) {
            try (Session session = Session.builder().config("threads", "2").build()) {
                assertThat(value(session, "size(sentences(repeat('- ', 3500000) || 'Word')[0])"))
                        .isEqualTo(1);
                assertThat(value(session, "length(initcap(repeat('é ', 2000000)))"))
                        .isEqualTo(4_000_000);
                assertThat(value(session, "string(id) LIKE repeat('%a', 3500000) FROM range(1)"))
                        .isEqualTo(false);
                assertThat(value(session, "size(str_to_map(array_join(sequence(1, 900000), ',')))"))
                        .isEqualTo(900_000);
                assertThat(value(session, "percentile_approx(id, 0.5, 2147483647) FROM range(400000)"))
                        .isEqualTo(199_999L);
                assertThat(value(session, "size(histogram_numeric(id, 2000000000)) FROM range(200000)"))
                        .isEqualTo(200_000);
                for (String call : List.of("9".repeat(1_000_000), "CAST(repeat('9', 3000000) AS decimal(38, 0))")) {
                    refuses(session, call, "22003");
                }
                for (String call : List.of(
                        "sentences(repeat('a ', 3500000))",
                        "from_json('[' || repeat('{},', 2000000) || '{}]', 'array<struct<"
                                + String.join(":string,", "abcdefghijklmnop".split("")) + ":string>>')",
                        "'a' RLIKE repeat('(a|b)', 1000000)",
                        "str_to_map('a', repeat('.', 5000000))",
                        "date_format(now(), repeat('d-', 3000000))",
                        "to_number('1', repeat('9,', 3000000) || '9')",
                        "format_string(repeat('%%', 3000000))",
                        "get_json_object('{}', '$' || repeat('.a', 3000000))",
                        "CAST(repeat('1 day ', 1000000) AS interval)")) {
                    refuses(session, call, "54000");
                }
                refuses(session, "schema_of_csv(repeat('1,', 3000000))", "54011");
                for (String call : List.of(
                        "percentile_approx(id, 0.5, 2147483647)",
                        "percentile(id, 0.5)",
                        "mode(id)",
                        "listagg(repeat('a', 100000) || id)",
                        "max_by(repeat('a', 100000) || id, id, 100000)")) {
                    refuses(session, call + " FROM range(20000000)", "53200");
                }
            }
        }

        private static Object value(Session session, String call) {
            return session.sql("SELECT " + call).first().get(0);
        }

        private static void refuses(Session session, String call, String state) {
            assertThatThrownBy(() -> value(session, call))
                    .as("%.80s", call)
                    .isInstanceOfSatisfying(
                            SinterException.class, e -> assertThat(e.sqlState()).isEqualTo(state));
        }
    }
}
