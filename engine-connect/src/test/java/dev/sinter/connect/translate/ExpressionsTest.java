package dev.sinter.connect.translate;

import static org.apache.spark.sql.functions.array;
import static org.apache.spark.sql.functions.arrays_zip;
import static org.apache.spark.sql.functions.call_function;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count_distinct;
import static org.apache.spark.sql.functions.from_json;
import static org.apache.spark.sql.functions.lag;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.ltrim;
import static org.apache.spark.sql.functions.not;
import static org.apache.spark.sql.functions.nth_value;
import static org.apache.spark.sql.functions.posexplode;
import static org.apache.spark.sql.functions.product;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.sum;
import static org.apache.spark.sql.functions.transform;
import static org.apache.spark.sql.functions.udf;
import static org.apache.spark.sql.functions.when;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.connect.ServedSpark;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.expressions.Window;
import org.apache.spark.sql.expressions.WindowSpec;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ExpressionsTest {
    private static final Column X = col("x");

    @RegisterExtension
    final ServedSpark served = new ServedSpark();

    private Dataset<Row> select(Column... columns) {
        return served.spark()
                .sql("SELECT * FROM VALUES (1, 'aab'), (2, NULL), (5, '7') t(x, s)")
                .select(columns);
    }

    private List<String> rows(Column... columns) {
        return select(columns).collectAsList().stream()
                .map(row -> row.mkString(" "))
                .toList();
    }

    @Test
    void operators() {
        assertThat(rows(
                        X.plus(1).multiply(X.unary_$minus()),
                        X.mod(2).equalTo(0).or(not(X.leq(2))),
                        col("s").eqNullSafe(null),
                        X.isin(1, 5).and(X.between(2, 9)),
                        when(X.gt(4), "big").when(X.notEqual(1), "middle"),
                        col("s").try_cast("int")))
                .containsExactly(
                        "-2 false false false null null",
                        "-6 true true false middle null",
                        "-30 true false true big 7");
    }

    @Test
    void theCharactersToTrimComeFirst() {
        assertThat(rows(ltrim(col("s"), "a"), call_function("rtrim", lit("b"), col("s"))))
                .containsExactly("b aa", "null null", "7 7");
    }

    @Test
    void aFlagSaysWhetherAWindowFunctionIgnoresNulls() {
        WindowSpec order = Window.orderBy(X);
        assertThat(rows(
                        lag(col("s"), 1, "-", true).over(order),
                        lag(col("s"), 1, "-", false).over(order),
                        nth_value(col("s"), 2, true).over(order)))
                .containsExactly("- - null", "aab aab null", "aab null 7");
    }

    @Test
    void framesCountBackFromTheCurrentRow() {
        assertThat(rows(
                        sum(X).over(Window.orderBy(X).rowsBetween(-1, 0)),
                        sum(X).over(Window.orderBy(X).rangeBetween(-3, -1)),
                        sum(X).over(Window.orderBy(X).rowsBetween(1, Window.unboundedFollowing()))))
                .containsExactly("1 null 7", "3 1 5", "7 2 null");
    }

    @Test
    void aggregates() {
        assertThat(rows(product(X), count_distinct(X.mod(2)))).containsExactly("10.0 2");
    }

    @Test
    void aLambdaSeesColumnsAndOuterVariables() {
        Column nested = transform(
                array(lit(10)), a -> transform(array(lit(100)), b -> a.plus(b).plus(X)));
        assertThat(rows(nested.getItem(0).getItem(0))).containsExactly("111", "112", "115");
    }

    @Test
    void aliasesNameColumnsAndFields() {
        Dataset<Row> named = select(
                X.as("a").cast("long"),
                struct(X.as("b"), col("s")).withField("c", X).as("t"),
                arrays_zip(array(X).as("d")).as("z"),
                posexplode(array(X)).as(new String[] {"p", "v"}),
                X.as("m", Metadata.fromJson("{\"k\":1}")));
        assertThat(named.schema().simpleString())
                .isEqualTo("struct<a:bigint,t:struct<b:int,s:string,c:int>,z:array<struct<d:int>>,p:int,v:int,m:int>");
        assertThat(named.schema().apply("m").metadata().getLong("k")).isEqualTo(1);
    }

    @Test
    void aSchemaForJsonMayHaveRequiredFields() {
        StructType schema = new StructType().add("a", "int", false).add("b", "int");
        assertThat(rows(from_json(lit("{\"b\":1}"), schema))).contains("[null,1]");
    }

    @Test
    void aCalledNameMayBeQuotedOrQualified() {
        served.spark().sql("CREATE TEMPORARY FUNCTION twice(n INT) RETURNS INT RETURN 2 * n");
        assertThat(rows(call_function("`twice`", X), call_function("system.builtin.abs", X.minus(2))))
                .containsExactly("2 1", "4 0", "10 3");
    }

    @Test
    void closuresAreRefusedByName() {
        Column closure =
                udf((UDF1<Integer, Integer>) n -> n, DataTypes.IntegerType).apply(X);
        assertThatThrownBy(() -> rows(closure)).hasMessageContaining("Scala or Java");
    }
}
