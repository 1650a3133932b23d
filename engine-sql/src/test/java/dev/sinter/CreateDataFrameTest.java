package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.types.DataTypes;
import dev.sinter.types.Metadata;
import dev.sinter.types.StructField;
import dev.sinter.types.StructType;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.Period;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class CreateDataFrameTest {
    private final Session session = Session.create();

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void rowsComeBackEqual() throws IOException, ClassNotFoundException {
        StructType schema = StructType.fromDDL("id BIGINT NOT NULL, s STRING, d DECIMAL(30,2), f FLOAT, b BINARY,"
                + " day DATE, t TIMESTAMP, a ARRAY<STRUCT<x: INT>>, m MAP<STRING, INT>, p INTERVAL YEAR, v VOID");
        List<Row> rows = List.of(
                RowFactory.create(
                        1,
                        "é\"\n",
                        new BigDecimal("-1.5"),
                        Float.NaN,
                        new byte[] {1},
                        Date.valueOf("2025-01-02"),
                        Timestamp.from(Instant.ofEpochMilli(-1)),
                        new Row[] {RowFactory.create(1), null},
                        Map.of("k", 1),
                        Period.ofYears(2),
                        null),
                RowFactory.create(2L, null, null, null, null, null, null, null, null, null, null));
        List<Row> back = session.createDataFrame(rows, schema).collectAsList();
        assertThat(back).isEqualTo(rows).hasSameHashCodeAs(rows);
        Row first = back.get(0);
        assertThat(first.getDate(5)).isEqualTo(Date.valueOf("2025-01-02"));
        assertThat(first.schema()).isEqualTo(schema);
        assertThat(first.json())
                .isEqualTo(
                        "{\"id\":1,\"s\":\"é\\\"\\n\",\"d\":-1.50,\"f\":\"NaN\",\"b\":\"AQ==\",\"day\":\"2025-01-02\","
                                + "\"t\":\"1969-12-31 23:59:59\",\"a\":[{\"x\":1},null],\"m\":{\"k\":1},\"p\":\"P2Y\",\"v\":null}");
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(first);
        }
        assertThat(new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject())
                .isEqualTo(first);
    }

    @Test
    void manyRowsKeepTheirOrderAndJoinThemselves() {
        List<Row> rows = IntStream.range(0, 150_000)
                .mapToObj(i -> RowFactory.create(i, "k" + i % 7))
                .toList();
        DataFrame frame = session.createDataFrame(rows, StructType.fromDDL("n INT, k STRING"));
        assertThat(frame.collectAsList().equals(rows)).isTrue();
        assertThat(frame.join(frame, "n").count()).isEqualTo(rows.size());
    }

    @Test
    void framesMayHaveNoRowsOrNoColumns() {
        assertThat(session.emptyDataFrame().collectAsList()).isEmpty();
        assertThat(session.createDataFrame(List.of(), StructType.fromDDL("a INT"))
                        .count())
                .isZero();
        assertThat(session.createDataFrame(List.of(RowFactory.create()), new StructType())
                        .count())
                .isOne();
    }

    @Test
    void aValueThatDoesNotFitIsRefusedWithItsPlace() {
        refuses("INT NOT NULL", null, "23502");
        refuses("INT", 1L << 40, "22003");
        refuses("INT", "1", "42K09");
        refuses("INT", 1.5, "22003");
        refuses("FLOAT", 0.1, "22003");
        refuses("DOUBLE", Long.MAX_VALUE, "22003");
        refuses("DECIMAL(3,1)", new BigDecimal("1.25"), "22003");
        refuses("DECIMAL(3,1)", 100, "22003");
        refuses("TIMESTAMP", Instant.MAX, "22008");
        refuses("INTERVAL DAY", Duration.ofHours(1), "22008");
        refuses("VARCHAR(1)", "ab", "54006");
        refuses("STRING", "\ud800", "22021");
        refuses("MAP<INT,INT>", Map.of(1, 1, 1L, 2), "23505");
        refuses("STRUCT<x:INT>", RowFactory.create(1, 2), "42802");
    }

    private void refuses(String type, @Nullable Object value, String state) {
        assertThatThrownBy(() ->
                        session.createDataFrame(List.of(RowFactory.create(value)), StructType.fromDDL("c " + type)))
                .hasMessageContaining("Row 0: column `c`")
                .isInstanceOfSatisfying(
                        SinterException.class, e -> assertThat(e.sqlState()).isEqualTo(state));
    }

    @Test
    void aSchemaKeepsNotNullAndPrintsAsSparks() {
        StructType schema = new StructType(new StructField[] {
            new StructField("id", DataTypes.IntegerType, false, Metadata.empty()),
            DataTypes.createStructField("a b", DataTypes.createArrayType(DataTypes.LongType), true)
        });
        assertThat(schema.toDDL()).isEqualTo("id INT NOT NULL,`a b` ARRAY<BIGINT>");
        assertThat(StructType.fromDDL(schema.toDDL()).fields()).isEqualTo(schema.fields());
        DataFrame frame = session.createDataFrame(List.of(), schema);
        assertThat(frame.filter("id > 0").schema().treeString()).isEqualTo("""
                root
                 |-- id: integer (nullable = false)
                 |-- a b: array (nullable = true)
                 |    |-- element: long (containsNull = true)
                """);
        assertThat(frame.selectExpr("max(id) AS id").schema().apply("id").nullable())
                .isTrue();
    }
}
