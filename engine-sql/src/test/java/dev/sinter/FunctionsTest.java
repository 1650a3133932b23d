package dev.sinter;

import static dev.sinter.Functions.aggregate;
import static dev.sinter.Functions.array;
import static dev.sinter.Functions.col;
import static dev.sinter.Functions.lit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.types.DataTypes;
import dev.sinter.types.StructType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class FunctionsTest {
    /** One of these fits each parameter that takes a column. */
    private static final List<String> SAMPLES = List.of(
            "1",
            "'a'",
            "array(1)",
            "true",
            "0.5D",
            "map(1, 1)",
            "timestamp'2020-01-01'",
            "date'2020-01-01'",
            "array(struct(1, 2))",
            "array(array(1))",
            "struct(1)",
            "interval 1 day",
            "parse_json('1')",
            "'$.a'",
            "window(timestamp'2020-01-01', '1 day')",
            "'a INT'",
            "'9'",
            "'year'",
            "'hex'",
            "2L",
            "time'10:00'");

    private static final List<String> TEXTS =
            List.of("yyyy", "a INT", "day", "utf-8", "{}", "$.a", "int", "1 day", "1 hour");

    /** What is not a call that a select list can hold, and is tested by example. */
    private static final Pattern NOT_CALLS = Pattern.compile(
            "(asc|desc|grouping|call|col$|column|expr|broadcast|udf|udaf|(years|months|days|hours|bucket)$).*");

    private static final Set<String> WINDOW_ONLY = Set.of(
            "row_number", "rank", "dense_rank", "percent_rank", "cume_dist", "ntile", "nth_value", "lag", "lead");

    private final Session session = Session.builder()
            .config("time_zone", "UTC")
            .config("codegen", "strict")
            .build();

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void everyFunctionAnalyzesWithSomeArguments() throws ReflectiveOperationException {
        DataFrame frame = session.sql("SELECT 1 AS n, 'a' AS s");
        List<Column> samples = SAMPLES.stream().map(Functions::expr).toList();
        List<String> refused = new ArrayList<>();
        int tried = 0;
        for (Method method : Functions.class.getMethods()) {
            if (Modifier.isStatic(method.getModifiers())
                    && method.getName().matches("[a-z0-9_]+|.*Distinct|typedLit")
                    && !NOT_CALLS.matcher(method.getName()).matches()) {
                tried++;
                if (!analyzes(frame, method, samples)) {
                    refused.add(method.toString());
                }
            }
        }
        assertThat(refused).isEmpty();
        assertThat(tried).isGreaterThan(600);
    }

    private static boolean analyzes(DataFrame frame, Method method, List<Column> samples)
            throws ReflectiveOperationException {
        Random random = new Random(1);
        Parameter[] parameters = method.getParameters();
        for (int attempt = 0; attempt < 30_000; attempt++) {
            Object[] arguments = new Object[parameters.length];
            for (int i = 0; i < arguments.length; i++) {
                // The first samples fit most parameters, so they are drawn most often.
                Column sample = samples.get(random.nextInt(1 + random.nextInt(samples.size())));
                arguments[i] = argument(parameters[i].getType(), sample, random);
            }
            Column call = (Column) method.invoke(null, arguments);
            try {
                frame.select(WINDOW_ONLY.contains(method.getName()) ? call.over(Window.orderBy("n")) : call);
                return true;
            } catch (SinterException e) {
                assertThat(e.sqlState()).as(method + ": " + e).isNotIn("XX000", "42883");
            }
        }
        return false;
    }

    private static Object argument(Class<?> type, Column sample, Random random) {
        String text = random.nextBoolean() ? "n" : TEXTS.get(random.nextInt(TEXTS.size()));
        return switch (type.getSimpleName()) {
            case "Column", "Object" -> sample;
            case "Column[]" ->
                Collections.nCopies(1 + random.nextInt(2), sample).toArray(new Column[0]);
            case "String" -> text;
            case "String[]" -> new String[] {"n"};
            case "int" -> 1;
            case "long" -> 1L;
            case "double" -> 0.1;
            case "boolean" -> true;
            case "byte[]" -> new byte[] {1};
            case "Map" -> Map.of("timeZone", "UTC");
            case "DataType" -> StructType.fromDDL("a INT");
            case "Function" -> (Function<Column, Column>) x -> sample;
            case "BiFunction" -> (BiFunction<Column, Column, Column>) (x, y) -> sample;
            default -> (Functions.TernaryFunction) (key, x, y) -> sample;
        };
    }

    private String values(Column... columns) {
        return session.sql("SELECT 'xabx' AS s, 2.345 AS d, date'2025-03-15' AS day, array(1, 2) AS x")
                .select(columns)
                .first()
                .mkString("|");
    }

    @Test
    void argumentsComeInSparksOrderAndStringsAreValues() {
        Column s = col("s");
        assertThat(values(
                        Functions.trim(s, "x"),
                        Functions.ltrim(s, "x"),
                        Functions.callFunction("rtrim", lit("x"), s),
                        Functions.locate("x", s, 2),
                        Functions.instr(s, "b"),
                        Functions.split(s, "[ab]", 2),
                        Functions.concat_ws("s", s, s),
                        Functions.regexp_replace(s, "x", "s")))
                .isEqualTo("ab|abx|xab|4|3|[x,bx]|xabxsxabx|sabs");
        assertThat(values(
                        Functions.log(2, lit(8)),
                        Functions.round(col("d"), 2),
                        Functions.trunc(col("day"), "month"),
                        Functions.date_trunc("year", col("day")),
                        Functions.to_date(lit("15/03/2025"), "dd/MM/yyyy"),
                        array("s", "s")))
                .isEqualTo("3.0|2.35|2025-03-01|2025-01-01T00:00:00Z|2025-03-15|[xabx,xabx]");
    }

    @Test
    void columnsHaveSparksDefaultNames() {
        assertThat(session.range(1)
                        .agg(
                                Functions.mean("id"),
                                Functions.count("*"),
                                Functions.countDistinct("id"),
                                Functions.first("id"),
                                Functions.round(Functions.sum("id")))
                        .columns())
                .containsExactly("avg(id)", "count(1)", "count(DISTINCT id)", "first(id)", "round(sum(id), 0)");
    }

    @Test
    void lambdasHideNeitherColumnsNorEachOther() {
        assertThat(values(
                        Functions.transform(
                                col("x"),
                                a -> Functions.transform(
                                        col("x"), b -> a.multiply(10).plus(b))),
                        Functions.filter(col("x"), (a, index) -> index.gt(0)),
                        aggregate(col("x"), lit(0), Column::plus, total -> total.multiply(2))))
                .isEqualTo("[[11,12],[21,22]]|[2]|6");
    }

    @Test
    void jsonTakesASchemaWithAnyNames() {
        StructType schema = new StructType().add("a b", "int", false).add("m", "map<string,struct<`x-y`:int>>");
        assertThat(values(Functions.from_json(lit("{\"m\":{\"k\":{\"x-y\":1}}}"), schema, Map.of())))
                .isEqualTo("[null,{k:[1]}]");
    }

    @Test
    void fieldsAreSetAndDropped() {
        Column struct = Functions.struct(
                col("s"), Functions.struct(lit(1).as("a"), lit(2).as("b")).as("in"));
        assertThat(values(
                        struct.withField("S", lit(0)).withField("in.c", lit(3)).dropFields("in.a", "absent"),
                        lit(null).cast("struct<a:int>").withField("b", lit(1)),
                        struct.getField("in").getItem("b")))
                .isEqualTo("[0,[2,3]]|null|2");
        assertThatThrownBy(() -> values(struct.dropFields("s", "in"))).hasMessageContaining("all fields");
        assertThatThrownBy(() -> values(struct.withField("s.a", lit(1)))).hasMessageContaining("Only a struct");
        assertThatThrownBy(() -> values(struct.withField("no.a", lit(1)))).hasMessageContaining("no field");
    }

    @Test
    void operatorsCastsAndLiterals() {
        assertThat(values(
                        lit(6).bitwiseXOR(3),
                        col("s").try_cast(DataTypes.IntegerType),
                        col("d").cast("varchar(9)"),
                        col("s").rlike("a."),
                        lit(Double.NaN).isNaN(),
                        lit(new int[] {1, 2}),
                        lit(RowFactory.create(1, "a")),
                        Functions.posexplode(col("x")).as("place", "element")))
                .isEqualTo("5|null|2.345|true|true|[1,2]|[1,a]|0|1");
    }

    @Test
    void anAliasOutlastsACastAndNamesAZippedField() {
        DataFrame named = session.range(1)
                .select(
                        col("id").as("a").cast("string"),
                        Functions.arrays_zip(array(col("id")).as("b"), array(lit(2)))
                                .as("z"));
        String schema = "struct<a:string,z:array<struct<b:bigint,1:int>>>";
        assertThat(named.schema().simpleString()).isEqualTo(schema);
        DataFrame printed = session.sql(named.toSql());
        assertThat(printed.schema().simpleString()).isEqualTo(schema);
        assertThat(printed.collectAsList()).isEqualTo(named.collectAsList());
    }

    @Test
    void windowsTakeFramesAndADatasetsOwnColumns() {
        DataFrame numbers = session.sql("SELECT * FROM VALUES (1), (2), (4) AS t(n)");
        WindowSpec byNumber = Window.partitionBy(numbers.col("n").gt(0)).orderBy(numbers.col("n"));
        assertThat(numbers.select(
                                Functions.sum("n").over(byNumber.rowsBetween(-1, Window.currentRow())),
                                Functions.sum("n").over(byNumber.rangeBetween(-1, 1)),
                                Functions.sum("n").over(byNumber.rowsBetween(1, Window.unboundedFollowing())),
                                Functions.lag("n", 1, -1).over(byNumber),
                                Functions.sum("n").over())
                        .orderBy("n")
                        .collectAsList())
                .hasToString("[[1,3,6,-1,7], [3,3,4,1,7], [6,4,null,2,7]]");
    }
}
