package dev.sinter;

import static dev.sinter.Functions.col;
import static dev.sinter.Modes.inBoth;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.types.StructType;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.Test;

/** Where objects and user code meet the other features. */
class TypedCompositionTest {
    private record Item(long id, String name) {}

    private static Dataset<Item> items(Session session) {
        return session.createDataset(List.of(new Item(1, "a"), new Item(2, "b"), new Item(3, "c")), Item.class);
    }

    @Test
    void theNextLambdaSeesARowAsItsSchemaDeclaresIt() {
        StructType schema = StructType.fromDDL(
                "n BIGINT, d DECIMAL(5, 2), day DATE, s STRUCT<x: DOUBLE>, l ARRAY<STRUCT<y: BIGINT>>, m MAP<STRING, BIGINT>");
        Row loose = RowFactory.create(
                1,
                BigDecimal.ONE,
                Date.valueOf("2025-01-02"),
                RowFactory.create(2),
                List.of(RowFactory.create(3)),
                Map.of("k", 4));
        MapFunction<Row, String> read = row -> row.<Long>getAs("n") + " " + row.get(1) + " "
                + row.get(2).getClass().getSimpleName() + " " + row.getStruct(3).<Double>getAs("x") + " "
                + row.<Row>getList(4).get(0).<Long>getAs("y") + " "
                + row.getJavaMap(5).equals(Map.of("k", 4L));
        inBoth(session -> {
            Dataset<Row> mapped = session.range(1).map(row -> loose, Encoders.row(schema));
            Dataset<Row> listed = session.createDataset(List.of(loose), Encoders.row(schema));
            for (Dataset<Row> rows : List.of(mapped, listed, mapped.orderBy("n"))) {
                assertThat(rows.map(read, String.class).first()).isEqualTo("1 1.00 LocalDate 2.0 3 true");
            }
        });
    }

    @Test
    void aLateralSubqueryReadsAViewWithLambdas() {
        inBoth(session -> {
            items(session)
                    .filter(item -> item.id() > 0)
                    .flatMap(item -> List.of(item).iterator(), Item.class)
                    .map(item -> new Item(item.id() * 2, item.name()), Item.class)
                    .createOrReplaceTempView("v");
            String query =
                    "SELECT a.id, b.id FROM v a, LATERAL (SELECT id FROM v WHERE id > a.id %s ORDER BY id LIMIT 1) b ORDER BY 1";
            assertThat(session.sql(query.formatted("")).collectAsList()).hasToString("[[2,4], [4,6]]");
            assertThatThrownBy(() -> session.sql(query.formatted("AND rand() < 0.5")))
                    .hasMessageContaining("0A000");
        });
    }

    @Test
    void aTypedFilterHidesItsObjectButNotDroppedColumns() {
        inBoth(session -> {
            Dataset<Row> names = items(session).select("name").filter(row -> row.size() == 1);
            assertThat(names.filter("id > 1").orderBy(col("id").desc()).collectAsList())
                    .hasToString("[[c], [b]]");
            assertThatThrownBy(() -> names.filter("obj IS NULL")).hasMessageContaining("42703");
        });
    }

    @Test
    void joinWithPairsWholeObjects() {
        inBoth(session -> {
            Dataset<Item> all = items(session);
            Dataset<Item> late = all.filter(item -> item.id() > 2);
            assertThat(all.joinWith(late, all.col("id").plus(1).equalTo(late.col("id")), "left")
                            .orderBy("_1.id")
                            .map(
                                    pair -> pair._1().name()
                                            + (pair._2() == null
                                                    ? "-"
                                                    : pair._2().name()),
                                    String.class)
                            .collectAsList())
                    .containsExactly("a-", "bc", "c-");
            assertThat(all.joinWith(all, all.col("id").equalTo(all.col("id"))).count())
                    .isEqualTo(3);
            Dataset<Long> ids = all.map(Item::id, Long.class);
            assertThat(ids.as("i")
                            .joinWith(late.toDF().as("l"), col("i.value").equalTo(col("l.id")))
                            .collectAsList())
                    .containsExactly(new Tuple2<>(3L, RowFactory.create(3L, "c")));
            assertThatThrownBy(() -> ids.joinWith(late, col("value").equalTo(col("id")), "semi"))
                    .hasMessageContaining("42613");
            assertThat(late.map(
                                    item -> new Tuple2<>(item.name(), item),
                                    Encoders.tuple(Encoders.STRING(), all.encoder()))
                            .toJSON()
                            .first())
                    .isEqualTo("{\"_1\":\"c\",\"_2\":{\"id\":3,\"name\":\"c\"}}");
            assertThat(session.emptyDataset(Encoders.LONG())
                            .union(session.range(0, 5, 2, 3).as(Long.class))
                            .collectAsList())
                    .containsExactly(0L, 2L, 4L);
        });
    }

    @Test
    void aConnectionCallsItsSessionsFunctions() throws SQLException {
        try (Session session = Session.create()) {
            session.udf().register("twice", (LongUnaryOperator) x -> 2 * x);
            try (Connection connection = session.dataSource().getConnection();
                    PreparedStatement statement = connection.prepareStatement("SELECT twice(?)")) {
                statement.setInt(1, 21);
                try (ResultSet rows = statement.executeQuery()) {
                    assertThat(rows.next()).isTrue();
                    assertThat(rows.getLong(1)).isEqualTo(42);
                }
            }
        }
    }
}
