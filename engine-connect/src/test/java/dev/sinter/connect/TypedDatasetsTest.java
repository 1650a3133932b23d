package dev.sinter.connect;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.TextFormat;
import dev.sinter.Internals;
import dev.sinter.connect.proto.Expression;
import dev.sinter.connect.types.ProtoLiterals;
import dev.sinter.types.ArrayType;
import java.nio.file.Path;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.sketch.BloomFilter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;

/** What only the JVM client sends. */
class TypedDatasetsTest {
    @RegisterExtension
    final ServedSpark served = new ServedSpark();

    private Dataset<Row> sales() {
        return served.spark().sql("SELECT * FROM VALUES ('a', 1), ('a', 3), ('b', 2), (NULL, 2) s(shop, n)");
    }

    @Test
    void aBloomFilterIsTheOneThatTheClientWouldMake() {
        BloomFilter numbers = BloomFilter.create(200_000, 0.03);
        BloomFilter texts = BloomFilter.create(200_000, 1_000_001L);
        for (int i = -100_000; i < 100_000; i++) {
            numbers.put(i);
            texts.put(i + "é");
        }
        Dataset<Row> rows =
                served.spark().range(-100_000, 100_001).selectExpr("int(nullif(id, 100000)) AS n", "n || 'é' AS s");
        assertThat(rows.stat().bloomFilter("n", 200_000, 0.03)).isEqualTo(numbers);
        assertThat(rows.stat().bloomFilter("s", 200_000, 1_000_001L)).isEqualTo(texts);
        assertThat(rows.limit(0).stat().bloomFilter("s", 10, 128L)).isEqualTo(BloomFilter.create(10, 128L));
    }

    @Test
    void aBloomFilterChecksItsArguments() {
        assertThatThrownBy(() -> sales().stat().bloomFilter(col("n").cast("double"), 10, 128L))
                .isInstanceOf(AnalysisException.class)
                .hasMessageContaining("integers or strings");
        assertThatThrownBy(() -> sales().stat().bloomFilter("n", 0, 128L)).hasMessageContaining("positive");
        assertThat(sales().stat()
                        .bloomFilter("n", Long.MAX_VALUE, Long.MAX_VALUE)
                        .bitSize())
                .isEqualTo(1 << 26);
    }

    @Test
    void columnsServeAsATypedKey() {
        var rows = Encoders.row(sales().schema());
        var counts = sales().groupBy("shop").as(Encoders.STRING(), rows).count();
        assertThat(counts.columns()).containsExactly("key", "count(1)");
        assertThat(counts.collectAsList())
                .map(Tuple2::toString)
                .containsExactlyInAnyOrder("(a,2)", "(b,1)", "(null,1)");
        var pairs = sales().groupBy(col("shop"), col("n").mod(2))
                .as(Encoders.tuple(Encoders.STRING(), Encoders.INT()), rows)
                .count();
        assertThat(pairs.collectAsList())
                .map(Tuple2::toString)
                .containsExactlyInAnyOrder("((a,1),2)", "((b,0),1)", "((null,0),1)");
    }

    @Test
    void aClosureIsRefusedWithAdvice() {
        assertThatThrownBy(() -> sales().groupByKey((MapFunction<Row, String>) row -> "", Encoders.STRING())
                        .count()
                        .collectAsList())
                .hasMessageContainingAll("groupByKey", "column expressions");
        assertThatThrownBy(() -> served.spark().udf().register("same", (UDF1<Long, Long>) n -> n, DataTypes.LongType))
                .hasMessageContainingAll("function same", "CREATE FUNCTION");
    }

    @Test
    void aReaderTakesTheSchemaOfANestedClass(@TempDir Path folder) {
        String path = folder.resolve("rows").toString();
        served.spark()
                .sql("SELECT named_struct('x', nullif(1, 1)) AS at, array(named_struct('x', 2)) AS route")
                .write()
                .json(path);
        StructType point = new StructType().add("x", DataTypes.IntegerType, false);
        StructType trip = new StructType().add("at", point).add("route", DataTypes.createArrayType(point));
        Dataset<Row> rows = served.spark().read().schema(trip).json(path);
        assertThat(rows.schema().toDDL()).doesNotContain("NOT NULL");
        assertThat(rows.selectExpr("at.x IS NULL", "route[0].x").first()).hasToString("[true,2]");
    }

    @Test
    void aNestedConstantHasSparksName() {
        Dataset<Row> row =
                served.spark().range(1).select(lit(new long[][] {{1, 2}}), lit(new String[] {"a"}), lit(new int[0]));
        assertThat(row.columns()).containsExactly("ARRAY(ARRAY(1L, 2L))", "ARRAY('a')", "ARRAY()");
    }

    @Test
    void aNestedConstantKeepsTheFlagsOfItsTypeIfTheyAreTrue() throws TextFormat.ParseException {
        assertThat(containsNull("integer: 1")).isFalse();
        assertThat(containsNull("null { integer {} }")).isTrue();
    }

    private static boolean containsNull(String element) throws TextFormat.ParseException {
        var message = TextFormat.parse(
                "array { elements { " + element + " } } data_type { array { element_type { integer {} } } }",
                Expression.Literal.class);
        var rows = ServedSpark.session().range(1).select(Internals.column(ProtoLiterals.read(message)));
        return ((ArrayType) rows.schema().apply(0).dataType()).containsNull();
    }

    @Test
    void aColumnCorrelatesExactlyWithItself() {
        assertThat(served.spark().range(1, 5).stat().corr("id", "id")).isEqualTo(1.0);
        assertThat(sales().withColumn("one", lit(1)).stat().corr("n", "one")).isNaN();
    }
}
