package dev.sinter.execution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.context.Cancellation;
import dev.sinter.execution.meter.CodegenTotals;
import dev.sinter.execution.meter.QueryMeter;
import dev.sinter.optimizer.Optimizer;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.TableWrite;
import dev.sinter.query.QueryContext;
import dev.sinter.storage.MemoryTable;
import dev.sinter.table.TableWriter;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpilledJoinsTest {
    private static final String BROADCAST = "A broadcast join spills, and is joined on disk";
    private static final String IN_PASSES = "A partition of a join spills, and is joined in passes";
    private static final String ON_DISK = "A partition of a join spills, and is joined on disk";
    private static final String SPLIT_AGAIN = "A join splits its sides, at depth 1";
    private static final String BLOCKS = "A join goes on with the next block of its build side";
    private static final List<String> HINTS =
            List.of("BROADCAST(a)", "BROADCAST(b)", "SHUFFLE_HASH(a)", "SHUFFLE_HASH(b)", "MERGE(b)");

    private final Queries queries = new Queries();
    private final Logger log = Logger.getLogger("dev.sinter.join");
    private final Set<String> paths = ConcurrentHashMap.newKeySet();
    private final Handler handler = new Handler() {
        @Override
        public void publish(LogRecord entry) {
            paths.add(entry.getMessage());
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    };

    @TempDir
    Path folder;

    /** Key 7 is frequent on both sides, 8 and 9 on one each. */
    @BeforeEach
    void createTables() {
        log.setLevel(Level.FINE);
        log.addHandler(handler);
        queries.session.set("temp_directory", folder.toString());
        Random random = new Random(8);
        for (String table : List.of("a", "b")) {
            String draw = "pmod(hash(id, " + random.nextInt(1000) + "), 1000)";
            queries.given("CREATE TABLE " + table + " AS SELECT id, k, 'key ' || k s, pmod(hash(id, k), 300) v FROM"
                    + " (SELECT id, CASE WHEN d < 150 THEN 7 WHEN d < 300 THEN " + (table.equals("a") ? 8 : 9)
                    + " WHEN d < 350 THEN NULL ELSE d * 1000003 END k FROM (SELECT id, " + draw
                    + " d FROM range(700)))");
        }
    }

    @AfterEach
    void close() {
        log.removeHandler(handler);
        log.setLevel(null);
        queries.close();
        assertThat(folder).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(strings = {"INNER", "LEFT", "RIGHT", "FULL", "SEMI", "ANTI"})
    void everyStrategyGivesTheSameRowsOnDisk(String type) {
        String columns = type.equals("SEMI") || type.equals("ANTI") ? "a.*" : "a.*, b.*";
        Set<String> taken = new HashSet<>();
        for (String on : List.of("a.k = b.k", "a.s <=> b.s AND a.v > b.v + 250")) {
            for (String hint : HINTS) {
                assertSame("SELECT /*+ " + hint + " */ count(*), sum(hash(" + columns + ")) FROM a " + type
                        + " JOIN b ON " + on);
                assertThat(paths).as(hint).containsAnyOf(BROADCAST, IN_PASSES, ON_DISK);
                assertThat(paths.contains(BROADCAST)).isEqualTo(hint.startsWith("BROADCAST"));
                taken.addAll(paths);
            }
        }
        assertThat(taken).contains(BROADCAST, ON_DISK, BLOCKS);
        assertThat(taken.contains(IN_PASSES)).isEqualTo(!type.equals("FULL"));
    }

    @Test
    void aPartitionIsSplitAgain() {
        assertSame("SELECT /*+ SHUFFLE_HASH(y) */ count(*), sum(x.id * y.id) FROM range(30000) x"
                + " JOIN range(10000, 50000) y ON x.id * 3 = y.id * 2");
        assertThat(paths).contains(IN_PASSES, SPLIT_AGAIN);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT sum(hash(id, EXISTS (SELECT 1 FROM b WHERE a.k = b.k AND a.v > b.v + 280))) FROM a",
                "SELECT sum(hash(id, (SELECT b.s FROM b WHERE a.k = b.k AND b.id BETWEEN a.id AND a.id))) FROM a",
                "SELECT count(*) FROM a WHERE k NOT IN (SELECT k FROM b)",
                "SELECT count(*), sum(id) FROM a WHERE k NOT IN (SELECT nvl(k, 0) FROM b)",
                "SELECT count(*), sum(id) FROM a WHERE (k, v) NOT IN (SELECT k, v FROM b) AND id < 200",
                "SELECT count(*), sum(hash(a.id, b.id)) FROM a FULL JOIN b ON a.v > b.v + 290",
                "SELECT /*+ SHUFFLE_REPLICATE_NL(a) */ count(*), sum(hash(a.id, b.s)) FROM a JOIN b ON a.v > b.v + 290",
                "SELECT (SELECT sum(a.id - b.id) FROM a JOIN b ON a.v = b.v)",
                "SELECT sum(hash(*)) FROM a LEFT JOIN b ON a.v = b.v JOIN a c ON b.id = c.id FULL JOIN b d ON c.id = d.v",
                "SELECT count(*) FROM (SELECT /*+ SHUFFLE_HASH(b) */ * FROM a JOIN b ON a.k = b.k LIMIT 5000)",
                "SELECT sum(hash(*)) FROM (SELECT /*+ MERGE(b) */ a.k, count(*) FROM a JOIN b ON a.k = b.k GROUP BY 1)",
                "SELECT sum(hash(*)) FROM (SELECT /*+ BROADCAST(b) */ a.id, count(*) FROM a JOIN b USING (k) GROUP BY 1)",
                "WITH RECURSIVE r(n, x) AS (SELECT 0, id FROM a UNION ALL SELECT n + 1, b.v FROM r JOIN b ON x = b.id"
                        + " WHERE n < 3) SELECT count(*), sum(x) FROM r"
            })
    void otherJoinsFinish(String sql) {
        assertSame(sql);
        assertThat(paths).containsAnyOf(BROADCAST, IN_PASSES, ON_DISK);
    }

    @Test
    void aSecondRowInAnotherBlockIsAnError() {
        queries.session.set("spill_threshold", "200b");
        String sql = "SELECT sum((SELECT b.id FROM b WHERE a.k = b.k AND pmod(b.id + a.id, 300) = 0)) FROM a";
        queries.inEachMode(() -> assertThat(queries.failure(sql).sqlState()).isEqualTo("21000"));
        assertThat(paths).contains(BLOCKS);
    }

    @Test
    void aBroadcastJoinKeepsTheStreamedOrder() {
        assertSame("SELECT /*+ BROADCAST(b) */ a.id FROM a LEFT JOIN b ON a.k = b.k");
        assertThat(paths).contains(BROADCAST);
    }

    @Test
    void aChainOfJoinsSharesASmallBudget() {
        queries.session.set("memory_limit", "8mb");
        String side = " (SELECT id * 1000003 k, 'v' || id v FROM range(100000)) ";
        String sql = "SELECT /*+ BROADCAST(x, y, z) */ count(*), max(x.v || y.v || z.v) FROM range(50000) r"
                + " LEFT JOIN" + side + "x ON r.id * 1000003 = x.k LEFT JOIN" + side + "y ON x.k = y.k"
                + " LEFT JOIN" + side + "z ON y.k = z.k";
        assertThat(queries.run(queries.plan(sql))).containsExactly("50000,v9v9v9");
        assertThat(paths).contains(BROADCAST);
        assertThat(queries.explain(sql.replace("/*+ BROADCAST(x, y, z) */", "")))
                .contains("ShuffledHashJoin");
    }

    @Test
    void aJoinGivesItsMemoryBackBeforeTheQueryEnds() {
        queries.session.set("spill_threshold", "200b");
        for (String hint : HINTS) {
            String sql = "SELECT /*+ " + hint + " */ a.id, b.s FROM a RIGHT JOIN b ON a.k = b.k";
            QueryContext context = queries.session.newContext(new Cancellation());
            LogicalPlan rows = new Optimizer(context.settings()).execute(queries.plan(sql));
            MemoryTable target = new MemoryTable(new Schema(rows.output().stream()
                    .map(column -> new Field(column.name(), column.type()))
                    .toList()));
            TableWriter writer = target.appender();
            writer.begin(queries.session.newContext(new Cancellation()));
            try (Engine engine = new Engine()) {
                engine.write(new TableWrite("rows", writer, rows), context, QueryMeter.totalsOnly(new CodegenTotals()));
            }
            assertThat(context.memory().used()).as(hint).isZero();
            assertThat(context.spills().peakBytes()).as(hint).isPositive();
            context.memory().close();
        }
    }

    /** Compares the rows in memory with those on disk, fused and on Volcano, and notes the paths that the latter take. */
    private void assertSame(String sql) {
        queries.session.reset("spill_threshold");
        paths.clear();
        List<String> expected = new ArrayList<>(queries.run(queries.plan(sql)));
        assertThat(paths).isEmpty();
        queries.session.set("spill_threshold", "200b");
        for (String codegen : List.of("off", "on", "strict")) {
            queries.session.set("codegen", codegen);
            assertThat(queries.run(queries.plan(sql))).as(codegen + ": " + sql).isEqualTo(expected);
        }
    }
}
