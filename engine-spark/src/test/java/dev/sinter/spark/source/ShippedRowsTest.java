package dev.sinter.spark.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.Row;
import dev.sinter.RowFactory;
import dev.sinter.Session;
import dev.sinter.SinterException;
import dev.sinter.UserTable;
import dev.sinter.source.SourceFilter;
import dev.sinter.spark.BothEngines;
import dev.sinter.spark.LocalSpark;
import dev.sinter.types.StructType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.SparkEnv;
import org.apache.spark.storage.BlockId;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import scala.jdk.javaapi.CollectionConverters;

class ShippedRowsTest {
    private final BothEngines both = new BothEngines();

    record Order(long id, String city, List<Integer> sizes) {}

    @AfterEach
    void close() {
        both.close();
    }

    @Test
    void everyTypeGoesThereAndBackUnchanged() {
        both.run("CREATE TABLE flat AS " + BothEngines.FLAT);
        both.run("""
                CREATE TABLE nested AS SELECT id, NULL AS nothing,
                  make_interval(1, -2, 0, -3, 4, 5, 6.000007) AS calendar,
                  INTERVAL '-1-2' YEAR TO MONTH AS months, INTERVAL '1 02' DAY TO HOUR AS hours,
                  if(id = 4, NULL,
                    array(struct(b, y, s, l, f, d, short, wide, text, bytes, day, instant, clock),
                      NULL)) AS rows,
                  map(id, array(wide), -id, array()) AS wides,
                  if(id = 2, NULL, struct(array(short) AS a, NULL AS n)) AS inner,
                  array(y) AS tiny, array(text) AS texts
                FROM flat""");
        assertThat(both.same("SELECT * FROM flat")).hasSize(4);
        both.same(
                "SELECT id, hex(text), string(day), string(instant), string(clock), string(wide), string(short) FROM flat");
        assertThat(both.same("SELECT * FROM nested")).hasSize(4);
        both.same("SELECT string(calendar), months, hours, rows[0].wide, hex(rows[0].text), inner.a FROM nested");
    }

    @Test
    void paddedTextComparesAsItDoesLocally() {
        both.run("CREATE TABLE t (c CHAR(4), v VARCHAR(4))");
        both.run("INSERT INTO t VALUES ('a', 'a '), ('b', NULL)");
        assertThat(both.same("SELECT c, v, length(c) FROM t WHERE c = 'a'")).hasSize(1);
    }

    @Test
    void aLargeTableKeepsItsOrderAndIsFreedAfterwards() throws InterruptedException {
        long[] ids = new long[1_200_000];
        Arrays.setAll(ids, i -> i * 2654435761L);
        Set<BlockId> before = chunks();
        var rows = both.spark.arrays().add("id", ids).toDF().toLocalIterator();
        int wrong = rows.next().getLong(0) == 0 ? 0 : 1;
        Set<BlockId> shipped = chunks();
        shipped.removeAll(before);
        assertThat(shipped).hasSize(3);
        for (int i = 1; i < ids.length; i++) {
            wrong += rows.next().getLong(0) == ids[i] ? 0 : 1;
        }
        assertThat(rows.hasNext()).isFalse();
        assertThat(wrong).isZero();
        for (int polls = 0; polls < 1000 && !Collections.disjoint(chunks(), shipped); polls++) {
            Thread.sleep(10);
        }
        assertThat(chunks()).doesNotContainAnyElementsOf(shipped);
    }

    private static Set<BlockId> chunks() {
        LocalSpark.spark();
        var blocks = SparkEnv.get().blockManager();
        Set<BlockId> found = new HashSet<>();
        for (BlockId id : CollectionConverters.asJava(blocks.getMatchingBlockIds(BlockId::isBroadcast))) {
            var status = blocks.getStatus(id);
            if (!id.name().contains("piece")
                    && status.isDefined()
                    && status.get().memSize() > 1 << 20) {
                found.add(id);
            }
        }
        return found;
    }

    @Test
    @SuppressWarnings("UnnecessaryMethodReference") // It hides that the objects are a list.
    void objectsAndListsOfRowsAreShipped() {
        List<Order> orders = new ArrayList<>();
        List<Row> rows = new ArrayList<>();
        for (int i = 0; i < 3000; i++) {
            orders.add(new Order(i, "city " + i % 7, List.of(i, -i)));
            rows.add(RowFactory.create(i, "name " + i));
        }
        both.same(session -> session.createDataFrame(orders, Order.class).where("id > 2990"));
        assertThat(both.spark.createDataset(orders::iterator, Order.class).count())
                .isEqualTo(3000);
        assertThat(both.same(session -> session.createDataFrame(rows, StructType.fromDDL("a INT, A STRING"))))
                .hasSize(3000);
    }

    @Test
    void onlyWhatIsNeededCountsTowardsTheLimit() {
        List<Row> rows = new ArrayList<>();
        for (int i = 0; i < 2000; i++) {
            rows.add(RowFactory.create(i, "x".repeat(100)));
        }
        Session session = both.spark;
        session.createDataFrame(rows, StructType.fromDDL("id INT, text STRING"))
                .write()
                .saveAsTable("notes");
        session.sql("SET shipping_limit = 64KB");
        assertThat(session.sql("SELECT max(id) FROM notes").first().getInt(0)).isEqualTo(1999);
        assertThat(session.sql("SELECT text FROM notes WHERE id IN (1, 5)").collectAsList())
                .hasSize(2);

        int jobs = LocalSpark.spark().sparkContext().dagScheduler().numTotalJobs();
        SinterException refusal =
                BothEngines.failure(() -> session.sql("SELECT (SELECT max(id) FROM range(9)), max(text) FROM notes")
                        .collectAsList());
        assertThat(refusal.sqlState()).isEqualTo("0A000");
        assertThat(refusal.reason()).contains("notes", "shipping_limit of 64KB");
        assertThat(LocalSpark.spark().sparkContext().dagScheduler().numTotalJobs())
                .isEqualTo(jobs);
    }

    @Test
    void aQueryKeepsTheRowsThatItBeganWith() {
        both.spark.sql("CREATE TABLE t AS VALUES (1), (2)");
        var rows = both.spark.table("t").toLocalIterator();
        assertThat(rows.next().getInt(0)).isEqualTo(1);
        both.spark.sql("TRUNCATE TABLE t");
        assertThat(rows.next().getInt(0)).isEqualTo(2);
        assertThat(both.spark.table("t").count()).isZero();
    }

    @Test
    void aUserTableIsAskedForColumnsAndRowsButNotByExplain() {
        List<String> scans = Collections.synchronizedList(new ArrayList<>());
        UserTable table = new UserTable() {
            @Override
            public StructType schema() {
                return StructType.fromDDL("n INT, unused STRING");
            }

            @Override
            public List<Partition> scan(List<String> columns, List<SourceFilter> filters) {
                scans.add(columns + " " + filters);
                return List.of(() -> Stream.of(RowFactory.create(1), RowFactory.create(7)));
            }
        };
        both.spark.createDataFrame(table).createOrReplaceTempView("numbers");
        assertThat(both.plan("SELECT n FROM numbers WHERE n > 5")).contains("Shipped from the application");
        assertThat(scans).isEmpty();
        assertThat(both.spark.sql("SELECT n FROM numbers WHERE n > 5").collectAsList())
                .containsExactly(RowFactory.create(7));
        assertThat(scans).containsExactly("[n] [GreaterThan[column=n, value=5]]");
    }
}
