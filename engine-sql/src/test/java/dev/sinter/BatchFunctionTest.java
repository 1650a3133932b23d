package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.context.Cancellation;
import dev.sinter.function.batch.BatchCode;
import dev.sinter.function.batch.BatchFunction;
import dev.sinter.function.batch.BatchFunction.Shape;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.StructType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.StructVector;
import dev.sinter.vector.Value;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Functions that are computed a batch at a time, with code in this JVM in place of another process. */
class BatchFunctionTest {
    private static final StructType TOTALS = StructType.fromDDL("k bigint, total bigint");

    /** Each is compared with the same query where f(x) is 1000 div x, so that f fails on 0. */
    private static final List<String> QUERIES = List.of(
            "SELECT id, f(id + 1), f(f(id + 1) + 1), f(nullif(x, 0)) FROM t",
            "SELECT id FROM t WHERE x <> 0 AND f(x) > 200 AND f(x + 1) < 400",
            "SELECT id FROM t WHERE x = 0 OR f(x) > 200",
            "SELECT id FROM (SELECT id, f(x) AS y FROM t WHERE x > 0) WHERE y > 200",
            "SELECT CASE WHEN x = 0 THEN -1 WHEN f(x) > 300 THEN f(x + 1) WHEN x > 5 THEN 7 ELSE f(x - 1) END FROM t",
            "SELECT if(x > 0 AND f(x) > 300, f(10 div x), 0), x = 0 OR f(x) > 300, x <> 0 AND f(x) > 300 FROM t",
            "SELECT if(nullif(x, 0) > 0 AND 10 div x > 2, f(x), 0), if(nullif(x, 0) > 0 AND f(x) > 2, 1, 0) FROM t",
            "SELECT coalesce(if(x = 0, 5, NULL), f(x)), nullif(f(id + 1), 1000), f(id + 1) BETWEEN 5 AND 50 FROM t",
            "SELECT f(id + 1) % 3, sum(f(x)) FILTER (WHERE x > 0), f(count(*)) FROM t GROUP BY f(id + 1) % 3 ORDER BY 1",
            "SELECT count(DISTINCT f(id + 1)), count(DISTINCT x), max(f(id + 2)) FROM t",
            "SELECT f(x + 1) AS y, count(*) FROM t GROUP BY ROLLUP (f(x + 1)) ORDER BY y, 2",
            "SELECT id FROM t ORDER BY f(id + 1), id LIMIT 5",
            "SELECT id FROM t ORDER BY f(id + 1) DESC, id",
            "SELECT id, sum(f(id + 1)) OVER (PARTITION BY f(x + 1) ORDER BY f(id + 1), id) FROM t ORDER BY id",
            "SELECT id, explode(array(f(id + 1), 2)) FROM t",
            "SELECT transform(array(id + 1, 3), e -> f(e)) FROM t",
            "SELECT a.id, b.id FROM t a JOIN t b ON a.x > 0 AND f(a.x) = f(b.id + 1) ORDER BY 1, 2",
            "SELECT a.id, b.id FROM t a JOIN t b ON a.id = b.id + 1 AND f(a.id) > b.x ORDER BY 1, 2",
            "SELECT a.id, b.id FROM t a JOIN t b ON f(a.id + b.id + 1) = 100 ORDER BY 1, 2",
            "SELECT a.id, b.id FROM t a LEFT JOIN t b ON a.id = b.id + 1 AND f(a.id) > 50 + b.x ORDER BY 1, 2",
            "SELECT a.id, b.id FROM t a FULL JOIN t b ON a.id = b.id AND f(a.id + b.id + 1) > 50 ORDER BY 1, 2",
            "SELECT id FROM t a WHERE NOT EXISTS (SELECT 1 FROM t b WHERE f(b.id + 1) = a.id) ORDER BY id",
            "SELECT id, (SELECT max(f(id + 1)) FROM t), f(id + 1) IN (SELECT id FROM t) FROM t ORDER BY id",
            "WITH c AS (SELECT f(id + 1) AS y FROM t) SELECT y FROM c UNION ALL SELECT f(y) FROM c WHERE y > 0",
            "WITH RECURSIVE r(n) AS (SELECT 1L UNION ALL SELECT n + 1 FROM r WHERE f(n) > 200) SELECT * FROM r");

    private final AtomicLong rowsSeen = new AtomicLong();
    private final AtomicInteger batchesSeen = new AtomicInteger();
    private final AtomicInteger openRuns = new AtomicInteger();
    private final Session session = Session.builder().build();

    @AfterEach
    void everyRunHasBeenClosed() {
        session.close();
        assertThat(openRuns).hasValue(0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"on", "strict", "off"})
    void agreesWithAnOperatorWhereverItStands(String codegen) {
        session.conf().set("codegen", codegen);
        session.sql("CREATE TEMP VIEW t AS SELECT id, nullif(id % 8, 7) AS x FROM range(60)");
        session.sql("CREATE TEMP FUNCTION g(x bigint) RETURNS bigint RETURN 1000 div x");
        for (boolean readsAhead : List.of(false, true)) {
            register("f", Shape.SCALAR, true, new Division(7, readsAhead, 0));
            for (String query : QUERIES) {
                assertThat(rows(query)).as(query).isEqualTo(rows(query.replaceAll("\\bf\\(", "g(")));
            }
        }
    }

    @Test
    void changesRows() {
        register("f", Shape.SCALAR, true, new Division(100, false, 0));
        session.sql("CREATE TABLE batch_changes AS SELECT id, id AS x FROM range(4)");
        session.sql("UPDATE batch_changes SET x = f(x) WHERE x > 0 AND f(x) < 1000");
        session.sql("""
                MERGE INTO batch_changes t USING range(1, 3) s ON t.id = f(s.id) div 200
                WHEN MATCHED THEN UPDATE SET x = f(t.x) WHEN NOT MATCHED THEN INSERT VALUES (9, f(s.id))""");
        session.sql("INSERT INTO batch_changes VALUES (10, f(10))");
        session.sql("DELETE FROM batch_changes WHERE f(id + 1) = 500");
        assertThat(rows("SELECT * FROM batch_changes ORDER BY id"))
                .isEqualTo("[[0,0], [2,2], [3,333], [9,1000], [10,100]]");
        session.sql("DROP TABLE batch_changes");
    }

    @Test
    void keepsOrderOnSeveralWorkersInLargeBatches() {
        session.conf().set("threads", 3);
        register("f", Shape.SCALAR, true, new Division(10_000, false, 0));
        List<Row> rows =
                session.sql("SELECT id, f(id % 9 + 1) FROM range(200000)").collectAsList();
        assertThat(rows).hasSize(200_000);
        for (int i = 0; i < rows.size(); i += 997) {
            assertThat(rows.get(i)).isEqualTo(RowFactory.create((long) i, 1000L / (i % 9 + 1)));
        }
        assertThat(batchesSeen.get()).isLessThan(30);
    }

    @Test
    void aLimitStopsIt() {
        register("f", Shape.SCALAR, true, new Division(100, false, 0));
        assertThat(rows("SELECT id FROM range(1, 1000000000000) WHERE f(id) < 500 LIMIT 2"))
                .isEqualTo("[[3], [4]]");
        assertThat(rowsSeen.get()).isLessThan(1_000_000);
    }

    @Test
    void isCalledOnceForEachRow() {
        register("f", Shape.SCALAR, true, new Division(100, false, 0));
        rows("SELECT y, y + y, z FROM (SELECT f(id) AS y, f(id) + 1 AS z FROM range(1, 51)) WHERE y > 0");
        assertThat(rowsSeen.getAndSet(0)).isEqualTo(50);
        register("r", Shape.SCALAR, false, new Division(100, false, 0));
        rows("SELECT y, y + y, r(1), r(1) FROM (SELECT r(id) AS y FROM range(1, 51)) WHERE y BETWEEN 1 AND 1000");
        assertThat(rowsSeen).hasValue(150);
    }

    @Test
    void aRestrictedSessionRefusesIt() {
        register("total", Shape.AGGREGATE, true, new Totals());
        session.conf().set("file_access", "none");
        assertThatThrownBy(() -> rows("SELECT total(id) FROM range(3)")).hasMessageContaining("42501");
    }

    @Test
    void anOuterJoinSendsBatches() {
        register("f", Shape.SCALAR, true, new Division(1000, false, 0));
        rows("SELECT * FROM range(1, 500) a LEFT JOIN range(500) b ON a.id = b.id AND f(a.id) > b.id");
        assertThat(batchesSeen).hasValue(1);
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 1})
    void aWrongCountOfValuesFails(int surplus) {
        register("f", Shape.SCALAR, true, new Division(100, false, surplus));
        assertThatThrownBy(() -> rows("SELECT f(id) FROM range(1, 5)"))
                .hasMessageContaining(surplus < 0 ? "fewer values" : "more values");
    }

    @Test
    void namesOfArgumentsGoToTheCode() {
        register("f", Shape.SCALAR, true, new Division(100, false, 0));
        assertThat(rows("EXPLAIN SELECT f(id, unit => 2) FROM range(3)")).contains("BatchCall", "unit => ");
        assertThatThrownBy(() -> rows("SELECT f(a => 1, a => 2)")).hasMessageContaining("two arguments");
        assertThatThrownBy(() -> rows("SELECT f(a => 1, 2)")).hasMessageContaining("cannot follow");
    }

    @ParameterizedTest
    @ValueSource(strings = {"on", "strict", "off"})
    void takesWholeGroups(String codegen) {
        session.conf().set("codegen", codegen);
        session.conf().set("threads", 3);
        register("total", Shape.AGGREGATE, true, new Totals());
        session.state().extensions().register("totals", BatchFunction.overGroups("totals", TOTALS, 1, 0, new Totals()));
        String input = " FROM (SELECT nullif(id % 50, 0) AS k, id FROM range(150000))";
        String expected = rows("SELECT k, sum(id)" + input + " GROUP BY k ORDER BY k");
        assertThat(rows("SELECT k, total(id)" + input + " GROUP BY k ORDER BY k"))
                .isEqualTo(expected);
        assertThat(rows("SELECT * FROM (SELECT totals(k, id)" + input + ") ORDER BY k"))
                .isEqualTo(expected);
        assertThat(rows("SELECT total(id) OVER (ORDER BY id ROWS 1 PRECEDING) FROM range(4)"))
                .isEqualTo("[[0], [1], [3], [5]]");
    }

    private void register(String name, Shape shape, boolean deterministic, BatchCode code) {
        session.state()
                .extensions()
                .register(name, BatchFunction.of(name, shape, AtomicType.LONG, deterministic, code));
    }

    private String rows(String query) {
        return session.sql(query).collectAsList().toString();
    }

    private abstract class CountedRun implements BatchCode.Run {
        CountedRun() {
            openRuns.incrementAndGet();
        }

        @Override
        public void close() {
            openRuns.decrementAndGet();
        }
    }

    /** 1000 div the first argument. It may take all its input before it gives a value. */
    private final class Division implements BatchCode {
        private final int batchRows;
        private final boolean readsAhead;
        private final int surplus;

        Division(int batchRows, boolean readsAhead, int surplus) {
            this.batchRows = batchRows;
            this.readsAhead = readsAhead;
            this.surplus = surplus;
        }

        @Override
        public int batchRows() {
            return batchRows;
        }

        @Override
        public Run start(BatchFunction function, List<DataType> columns, Input input, Cancellation cancellation) {
            return new CountedRun() {
                @Override
                public @Nullable ColumnVector next() {
                    ColumnVector values = ColumnVector.of(AtomicType.LONG, 0);
                    for (ColumnarBatch rows = input.next(); rows != null; rows = readsAhead ? input.next() : null) {
                        batchesSeen.incrementAndGet();
                        rowsSeen.addAndGet(rows.size);
                        for (int row = 0; row < rows.size + surplus; row++) {
                            Value x = rows.columns[0].read(row % rows.size, new Value());
                            if (!x.isNull && x.low == 0) {
                                throw new SinterException("38000", "f met a zero");
                            }
                            values.append(x.isNull ? x : x.setLong(1000 / x.low));
                        }
                    }
                    return values.size == 0 ? null : values;
                }
            };
        }
    }

    /** The sum of the last argument: over all rows, or with its key for each numbered group. */
    private final class Totals implements BatchCode {
        @Override
        public int batchRows() {
            return 1000;
        }

        @Override
        public Run start(BatchFunction function, List<DataType> columns, Input input, Cancellation cancellation) {
            boolean grouped = function.shape() == Shape.GROUPS;
            return new CountedRun() {
                @Override
                public @Nullable ColumnVector next() {
                    Map<Long, Value[]> groups = new TreeMap<>();
                    for (ColumnarBatch rows = input.next(); rows != null; rows = input.next()) {
                        for (int row = 0; row < rows.size; row++) {
                            long number = grouped ? rows.columns[0].read(row, new Value()).low : 0;
                            Value[] group = groups.computeIfAbsent(number, key -> Value.row(2));
                            rows.columns[grouped ? 1 : 0].read(row, group[0]);
                            group[1].low += rows.columns[columns.size() - 1].read(row, new Value()).low;
                        }
                    }
                    StructVector totals = new StructVector(TOTALS, 0);
                    for (Value[] group : groups.values()) {
                        totals.fields[0].append(group[0]);
                        totals.fields[1].append(group[1]);
                        totals.appendStruct();
                    }
                    return groups.isEmpty() ? null : grouped ? totals : totals.fields[1];
                }
            };
        }
    }
}
