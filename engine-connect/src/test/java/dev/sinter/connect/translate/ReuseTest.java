package dev.sinter.connect.translate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.DataFrame;
import dev.sinter.Session;
import dev.sinter.connect.client.ClientSession;
import dev.sinter.connect.proto.Expression;
import dev.sinter.connect.proto.Filter;
import dev.sinter.connect.proto.Read;
import dev.sinter.connect.proto.Relation;
import dev.sinter.connect.proto.RelationCommon;
import dev.sinter.connect.proto.SQL;
import dev.sinter.connect.proto.SetOperation;
import dev.sinter.connect.proto.Tail;
import dev.sinter.connect.python.PythonProcesses;
import dev.sinter.context.Cancellation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What one request keeps for the next, and what it must not. */
class ReuseTest {
    private final Session parent = Session.create();
    private final PythonProcesses python = new PythonProcesses(null);
    private final ClientSession client = new ClientSession(parent, python);
    private long planIds;

    @AfterEach
    void close() {
        client.close();
        python.close();
        parent.close();
    }

    private DataFrame request(Relation relation) {
        return new Translation(client, new Cancellation()).relation(relation);
    }

    private Relation.Builder next() {
        return Relation.newBuilder().setCommon(RelationCommon.newBuilder().setPlanId(planIds++));
    }

    private Relation sql(String text) {
        return next().setSql(SQL.newBuilder().setQuery(text)).build();
    }

    private Relation filter(Relation input, String condition) {
        Expression.Builder written = Expression.newBuilder();
        written.getExpressionStringBuilder().setExpression(condition);
        return next().setFilter(Filter.newBuilder().setInput(input).setCondition(written))
                .build();
    }

    private Relation csv(Path path) {
        Read.Builder read = Read.newBuilder();
        read.getDataSourceBuilder()
                .setFormat("csv")
                .putOptions("header", "true")
                .addPaths(path.toString());
        return next().setRead(read).build();
    }

    private static void writeLongAgo(Path file, String text, long millis) throws IOException {
        Files.setLastModifiedTime(Files.writeString(file, text), FileTime.fromMillis(millis));
    }

    @Test
    void anAnalysisLastsUntilTheCatalogOrASettingChanges() {
        client.session().range(2).createTempView("v");
        Relation rows = filter(sql("SELECT id, 1 / (id - id) AS ratio FROM v"), "id >= 0");
        DataFrame first = request(rows);
        assertThat(request(rows)).isSameAs(first);

        client.session().range(5).createOrReplaceTempView("v");
        assertThat(request(rows).count()).isEqualTo(5);
        client.session().conf().set("spark.sql.ansi.enabled", "false");
        assertThat(request(rows).first().isNullAt(1)).isTrue();
    }

    @Test
    void twoProcessesMayUseTheSamePlanIds() {
        Relation one = filter(sql("SELECT 1 AS a"), "a > 0");
        planIds = 0;
        Relation two = filter(sql("SELECT 2 AS a"), "a > 0");
        assertThat(request(one).first().getInt(0)).isEqualTo(1);
        assertThat(request(two).first().getInt(0)).isEqualTo(2);
    }

    @Test
    void aComputedResultIsNotKept() {
        client.session().sql("CREATE TABLE t AS SELECT 1 AS a");
        Relation last = filter(
                next().setTail(Tail.newBuilder()
                                .setInput(sql("SELECT * FROM t ORDER BY a"))
                                .setLimit(1))
                        .build(),
                "a > 0");
        assertThat(request(last).first().getInt(0)).isEqualTo(1);
        client.session().sql("INSERT INTO t VALUES (2)");
        assertThat(request(last).first().getInt(0)).isEqualTo(2);
    }

    @Test
    void filesAreSurveyedAgainOnlyWhenTheyChange(@TempDir Path folder) throws IOException {
        writeLongAgo(folder.resolve("1.csv"), "a\n1\n", 1000);
        Relation read = csv(folder);
        Relation rows = filter(read, "true");
        DataFrame first = request(read);
        client.session().range(1).createTempView("unrelated");
        assertThat(request(read)).isSameAs(first);
        assertThat(request(rows).columns()).containsExactly("a");

        writeLongAgo(folder.resolve("1.csv"), "b\n1\n", 2000);
        assertThat(request(rows).columns()).containsExactly("b");
        Files.delete(folder.resolve("1.csv"));
        Files.delete(folder);
        assertThatThrownBy(() -> request(rows))
                .hasMessageContaining(folder.getFileName().toString());
    }

    @Test
    void aRelationThatDoublesAtEachLevelIsTranslatedOncePerLevel() {
        Relation rows = sql("SELECT 1 AS a");
        for (int level = 0; level < 40; level++) {
            rows = next().setSetOp(SetOperation.newBuilder()
                            .setSetOpType(SetOperation.SetOpType.SET_OP_TYPE_UNION)
                            .setIsAll(true)
                            .setLeftInput(rows)
                            .setRightInput(rows))
                    .build();
            if (level == 5) {
                assertThat(request(rows).count()).isEqualTo(64);
            }
        }
        Relation huge = rows;
        assertThatThrownBy(() -> request(huge)).hasMessageContaining("counts each time");
    }

    @Test
    void aLongChainNeedsNoDeepStackOfItsCaller() {
        Relation rows = sql("SELECT 1 AS a");
        for (int step = 0; step < 3000; step++) {
            rows = filter(rows, "a > 0");
        }
        assertThat(request(rows).columns()).containsExactly("a");
    }
}
