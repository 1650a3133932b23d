package dev.sinter.extension;

import static dev.sinter.extension.Modes.failure;
import static dev.sinter.extension.Modes.plan;
import static dev.sinter.extension.Modes.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.Row;
import dev.sinter.RowFactory;
import dev.sinter.Session;
import dev.sinter.UserTable;
import dev.sinter.source.SourceFilter;
import dev.sinter.types.DataTypes;
import dev.sinter.types.StructType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RowSourceTest {
    private final Session session = Modes.session();
    private final AtomicInteger open = new AtomicInteger();
    private List<String> askedColumns = List.of();
    private List<SourceFilter> askedFilters = List.of();

    /** Ids below 9000 in three partitions. It handles upper bounds, and ignores every other filter. */
    private class Numbers implements UserTable {
        @Override
        public StructType schema() {
            return StructType.fromDDL("id BIGINT NOT NULL, name STRING");
        }

        @Override
        public boolean handles(SourceFilter filter) {
            return filter instanceof SourceFilter.LessThan test && test.column().equals("id");
        }

        @Override
        public List<Partition> scan(List<String> columns, List<SourceFilter> filters) {
            askedColumns = columns;
            askedFilters = filters;
            long end = filters.stream()
                    .filter(this::handles)
                    .mapToLong(test -> (Long) ((SourceFilter.LessThan) test).value())
                    .min()
                    .orElse(9000);
            return Stream.of(0L, 3000L, 6000L)
                    .<Partition>map(start -> () -> counted(
                            LongStream.range(start, Math.min(end, start + 3000)).mapToObj(id -> row(id, columns))))
                    .toList();
        }

        Row row(long id, List<String> columns) {
            return RowFactory.create(columns.stream()
                    .map(column -> column.equals("id") ? id : id == 5 ? null : "n" + id)
                    .toArray());
        }
    }

    private Stream<Row> counted(Stream<Row> rows) {
        open.incrementAndGet();
        return rows.onClose(open::decrementAndGet);
    }

    @BeforeEach
    void register() {
        session.createDataFrame(new Numbers()).createOrReplaceTempView("numbers");
        session.udf()
                .registerTableFunction(
                        "upto",
                        List.of(DataTypes.LongType),
                        StructType.fromDDL("n BIGINT, text STRING"),
                        call -> counted(LongStream.range(0, call.isNullAt(0) ? 0 : call.getLong(0))
                                .mapToObj(n -> RowFactory.create(n, "t" + n))));
    }

    @AfterEach
    void everyStreamIsClosed() {
        session.close();
        assertThat(open).hasValue(0);
    }

    @Test
    void handledFiltersAreNotTestedAgainAndOthersAre() {
        String query = "SELECT name FROM numbers WHERE id < 20 AND name LIKE 'n1%' AND length(name) = 2";
        assertThat(rows(session, query)).isEqualTo("[[n1]]");
        assertThat(askedColumns).containsExactly("name");
        assertThat(askedFilters)
                .contains(new SourceFilter.LessThan("id", 20L), new SourceFilter.StringStartsWith("name", "n1"));
        assertThat(plan(session, query))
                .contains("PushedFilters: [", "LessThan(id,20)", "ReadSchema: struct<name:string>");
        assertThat(rows(session, "SELECT count(*) FROM numbers WHERE 7000 > id"))
                .isEqualTo("[[7000]]");
        assertThat(askedColumns).isEmpty();
    }

    @Test
    void onlyWholeConditionsArePushed() {
        assertThat(rows(session, "SELECT id FROM numbers WHERE id IN (1, 8999) OR name IS NULL"))
                .isEqualTo("[[1], [5], [8999]]");
        assertThat(askedFilters)
                .containsExactly(new SourceFilter.Or(
                        List.of(new SourceFilter.In("id", List.of(1L, 8999L)), new SourceFilter.IsNull("name"))));
        assertThat(rows(session, "SELECT count(*) FROM numbers WHERE id < 3 OR id % 3000 = 7"))
                .isEqualTo("[[6]]");
        assertThat(askedFilters).isEmpty();
        assertThat(rows(session, "SELECT count(*) FROM numbers WHERE id NOT IN (1, NULL)"))
                .isEqualTo("[[0]]");
        assertThat(rows(session, "SELECT count(*) FROM numbers WHERE NOT name <=> 'n1'"))
                .isEqualTo("[[8999]]");
        assertThat(rows(session, "SELECT count(*) FROM numbers a JOIN numbers b ON a.id = b.id + 1 WHERE a.id < 9"))
                .isEqualTo("[[8]]");
        assertThat(rows(session, "SELECT id FROM numbers LIMIT 2")).isEqualTo("[[0], [1]]");
    }

    @Test
    void faultyRowsAreReported() {
        Map<Long, Row> faults = Map.of(
                1L, RowFactory.create("x", "y"), 2L, RowFactory.create(null, "y"), 3L, RowFactory.create(1, 2, 3));
        session.createDataFrame(new Numbers() {
                    @Override
                    public List<Partition> scan(List<String> columns, List<SourceFilter> filters) {
                        Object fault = ((SourceFilter.LessThan) filters.get(0)).value();
                        return List.of(() -> counted(Stream.of(fault)
                                .map(key -> Optional.ofNullable(faults.get(key)).orElseThrow())));
                    }
                })
                .createOrReplaceTempView("faulty");
        failure(session, "SELECT * FROM faulty WHERE id < 1", "42K09", "The column `id`");
        failure(session, "SELECT * FROM faulty WHERE id < 2", "23502", "The column `id`");
        failure(session, "SELECT * FROM faulty WHERE id < 3", "42802", "has 3 values");
        assertThat(failure(session, "SELECT * FROM faulty WHERE id < 4", "38000", "the table"))
                .hasCauseInstanceOf(java.util.NoSuchElementException.class);
    }

    @Test
    void tableFunctionsStandWhereGeneratorsDo() {
        assertThat(rows(session, "SELECT * FROM upto(2)")).isEqualTo("[[0,t0], [1,t1]]");
        assertThat(rows(session, "SELECT u.b FROM upto(9000000000000) u(a, b) WHERE a > 1 LIMIT 1"))
                .isEqualTo("[[t2]]");
        assertThat(rows(session, "SELECT id, n FROM range(3), LATERAL upto(id)"))
                .isEqualTo("[[1,0], [2,0], [2,1]]");
        assertThat(rows(session, "SELECT id, n FROM range(2) LEFT JOIN LATERAL upto(id) ON true"))
                .isEqualTo("[[0,null], [1,0]]");
        assertThat(rows(session, "SELECT id, b FROM range(2) LATERAL VIEW upto(id) u AS a, b"))
                .isEqualTo("[[1,t0]]");
        assertThat(rows(session, "SELECT upto(id) FROM range(2)")).isEqualTo("[[0,t0]]");
        assertThat(rows(session, "SELECT (SELECT count(*) FROM upto(r.id)) FROM range(3) r ORDER BY 1"))
                .isEqualTo("[[0], [1], [2]]");
        assertThat(rows(session, "SELECT count(*) FROM upto(NULL)")).isEqualTo("[[0]]");
        failure(session, "SELECT * FROM upto()", "42605", "it takes 1");
    }
}
