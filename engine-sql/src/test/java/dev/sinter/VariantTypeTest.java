package dev.sinter;

import static dev.sinter.Functions.col;
import static dev.sinter.Functions.lit;
import static dev.sinter.Functions.parse_json;
import static dev.sinter.Functions.variant_delete;
import static dev.sinter.Functions.variant_get;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.types.DataTypes;
import dev.sinter.variant.VariantVal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Variants on their way in and out of a program. {@code variants.test} has their SQL. */
class VariantTypeTest {
    private final Session session = Session.builder().build();

    public record Event(long id, VariantVal body) {}

    @AfterEach
    void close() {
        session.close();
    }

    private VariantVal variant(String sql) {
        return (VariantVal) session.sql("SELECT " + sql).first().get(0);
    }

    @Test
    void theBytesAreThoseOfTheSpecification() {
        VariantVal object = variant("parse_json('{\"b\": true, \"a\": [300, \"x\"]}')");
        assertThat(object.getMetadata()).containsExactly(1, 2, 0, 1, 2, 'b', 'a');
        assertThat(object.getValue()).containsExactly(2, 2, 1, 0, 1, 0, 11, 4, 3, 2, 0, 3, 5, 16, 44, 1, 5, 'x');
    }

    @Test
    void aLiteralKeepsItsTypesInSqlToo() {
        VariantVal value = variant(
                "to_variant_object(named_struct('d', DATE '2024-02-29', 'n', array(1e0, 2), 'w', 100.0, 's', 'it\\'s'))");
        DataFrame frame = session.range(1).select(lit(value).as("v"));
        for (DataFrame each : List.of(frame, session.sql(frame.toSql()))) {
            assertThat(each.schema().field(0).type()).isEqualTo(DataTypes.VariantType);
            assertThat(each.first().json())
                    .isEqualTo("{\"v\":{\"d\":\"2024-02-29\",\"n\":[1.0,2.0],\"s\":\"it's\",\"w\":100}}");
            assertThat(each.selectExpr("schema_of_variant(v)").first().getString(0))
                    .isEqualTo("OBJECT<d: DATE, n: ARRAY<DOUBLE>, s: STRING, w: DECIMAL(3,0)>");
        }
    }

    @Test
    void recordsAndRowsHoldVariants() {
        Event event = new Event(1, variant("parse_json('{\"a\": [5], \"b\": 1}')"));
        Dataset<Event> events = session.createDataset(List.of(event), Encoders.of(Event.class));
        assertThat(events.collectAsList()).containsExactly(event);
        DataFrame rows = session.createDataFrame(List.of(RowFactory.create(1L, event.body())), events.schema());
        assertThat(rows.select(
                                variant_get(col("body"), "$.a[0]", "int"),
                                variant_delete(col("body"), "$.a", "$.c"),
                                parse_json(lit("2")))
                        .first())
                .hasToString("[5,{\"b\":1},2]");
    }

    @Test
    void columnsAreNamedAsInSpark() {
        DataFrame frame = session.sql(
                "SELECT v:a[0]::int, v:['b.c'], v:[0], variant_get(v, '$.a', 'int') FROM (SELECT parse_json('1') AS v)");
        assertThat(frame.columns()).containsExactly("a", "b.c", "variant_get(v, $[0])", "variant_get(v, $.a)");
    }

    @Test
    void timestampsShowInAnyZone() {
        VariantVal instant = variant("TIMESTAMP '2024-01-01 00:00:00Z'::variant");
        assertThat(instant).hasToString("\"2024-01-01 00:00:00+00:00\"");
        assertThat(instant.toJson(ZoneId.of("Asia/Tokyo"))).isEqualTo("\"2024-01-01 09:00:00+09:00\"");
    }

    @Test
    void aColonBeginsAParameterWhereAValueIsDue() {
        String sql =
                "SELECT DISTINCT :n + v:n::int, CASE WHEN :n > 1 THEN :n ELSE v:n::int END, CASE :n WHEN :n THEN 1 END"
                        + " FROM (SELECT :v AS v) WHERE NOT :n < 0 AND v:n::int BETWEEN :n AND :n * 9 LIMIT :n";
        assertThat(session.sql(sql, Map.of("n", 2, "v", variant("parse_json('{\"n\": 5}')")))
                        .first())
                .hasToString("[7,2,1]");
        assertThat(session.sql("SELECT trim(LEADING FROM :s), trim(BOTH :s FROM :s)", Map.of("s", " a"))
                        .first())
                .hasToString("[a,]");
    }

    @Test
    void jdbcTakesAndGivesThem() throws SQLException {
        VariantVal value = variant("parse_json('[\"a\", 1.50]')");
        try (Connection connection = DriverManager.getConnection("jdbc:sinter:");
                PreparedStatement create = connection.prepareStatement("CREATE TABLE t (v variant)")) {
            create.execute();
            try (PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?)");
                    PreparedStatement query =
                            connection.prepareStatement("SELECT v, variant_get(?, '$[0]', 'string') FROM t")) {
                insert.setObject(1, value);
                insert.addBatch();
                insert.executeBatch();
                query.setObject(1, value);
                try (ResultSet rows = query.executeQuery()) {
                    assertThat(rows.next()).isTrue();
                    assertThat(rows.getMetaData().getColumnTypeName(1)).isEqualTo("variant");
                    assertThat(rows.getString(1)).isEqualTo("[\"a\",1.5]");
                    assertThat(rows.getObject(1)).isEqualTo(value);
                    assertThat(rows.getString(2)).isEqualTo("a");
                }
            }
        }
    }
}
