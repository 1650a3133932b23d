package dev.sinter;

import static dev.sinter.Functions.col;
import static dev.sinter.Functions.lit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.types.ArrayType;
import dev.sinter.types.DataType;
import dev.sinter.types.DataTypes;
import dev.sinter.types.MapType;
import dev.sinter.types.Metadata;
import dev.sinter.types.MetadataBuilder;
import dev.sinter.types.StructField;
import dev.sinter.types.StructType;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A schema says what Spark's says about NULLs. In the expected texts, ? is nullable and ! is not. */
class NullabilityTest {
    private static final String ROWS = "(VALUES (1, int(NULL), 'a', array(1), array(1, NULL), map('a', 1),"
            + " named_struct('x', 1, 'y', int(NULL)), 1.5, true)) t(i, n, s, a, an, m, st, d, b)";
    private static final Metadata NOTE =
            new MetadataBuilder().putString("unit", "kg").build();

    private final Session session = Session.create();

    @AfterEach
    void close() {
        session.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            * | ! ? ! ![!] ![?] !{!} !(! ?) ! !
            1, NULL, i + 1, i + n, i / 2, d + d, d + 1 | ! ? ! ? ? ! ?
            string(i), int(s), bigint(i), int(d), try_cast(s AS INT), cast(a AS ARRAY<INT>) | ! ? ! ? ? ![?]
            coalesce(n, i), coalesce(n, n), nullif(i, 2), greatest(i, n), n IS NULL, n <=> i | ! ? ? ! ! !
            CASE WHEN b THEN i END, CASE WHEN b THEN i ELSE 2 END, if(b, a, NULL), if(b, a, an) | ? ! ?[!] ![?]
            i IN (1, 2), i IN (1, n), i IN (SELECT 1), EXISTS (SELECT 1), (SELECT array(1)) | ! ? ! ! ?[!]
            st.x, st.y, if(b, st, NULL).x, a[0], a[i], m['a'], array(st).x | ! ? ? ? ! ? ![!]
            upper(s), sqrt(i), round(d), concat(s, s), concat_ws(',', string(n)), hash(n), split(s, ',') | ! ? ? ! ! ! ![!]
            array(i, 1L), array(st, NULL), map(s, n), struct(i, a), concat(a, an), array_compact(an) | ![!] ![?(! ?)] !{?} !(! ![!]) ![?] ![!]
            transform(a, x -> x + 1), transform(an, (x, k) -> k), filter(an, x -> x > 0), exists(a, x -> x > n) | ![!] ![!] ![?] ?
            zip_with(a, a, (x, y) -> x + y), transform_values(m, (k, v) -> v + 1), map_values(m) | ![?] !{!} ![?]
            count(n), sum(i), max(a), collect_list(n), collect_set(st) | ! ? ?[!] ![!] ![!(! ?)]
            rank() OVER (ORDER BY i), lag(i) OVER (ORDER BY i), lag(i, 1, 0) OVER (ORDER BY i) | ! ? !
            posexplode(a) | ! !
            posexplode_outer(a) | ? ?
            explode(an) | ?
            inline(array(st)) | ! ?
            """)
    void ofExpressions(String items, String expected) {
        assertThat(nulls(session.sql("SELECT " + items + " FROM " + ROWS))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            SELECT * FROM range(1) a LEFT JOIN range(1) b ON a.id = b.id | ! ?
            SELECT * FROM range(1) a RIGHT JOIN range(1) b ON a.id = b.id | ? !
            SELECT * FROM range(1) a FULL JOIN range(1) b USING (id) | ?
            SELECT * FROM range(1) LEFT JOIN LATERAL (SELECT id + 1) | ! ?
            SELECT * FROM range(1), LATERAL (SELECT id + 1) | ! !
            SELECT 1, 1, array(1) UNION SELECT 2, NULL, array(int(NULL)) | ! ? ![?]
            SELECT int(NULL), int(NULL) INTERSECT SELECT 1, int(NULL) | ! ?
            SELECT a, b, grouping(b) FROM VALUES (1, 2) t(a, b) GROUP BY GROUPING SETS ((a, b), (a)) | ! ? !
            SELECT * FROM VALUES (1, 2, 3) t(i, a, b) UNPIVOT (v FOR k IN (a, b)) | ! ! !
            SELECT * EXCEPT (s.a) FROM VALUES (named_struct('a', 1, 'b', 2)) t(s) | !(!)
            SELECT session_window, count(*) FROM VALUES (now()) t(ts) GROUP BY session_window(ts, '1 hour') | !(? ?) !
            WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r WHERE n < 3) SELECT * FROM r | ?
            """)
    void ofOperators(String query, String expected) {
        assertThat(nulls(session.sql(query))).isEqualTo(expected);
    }

    @Test
    void decimalsCanOverflowToNullOutsideAnsiMode() {
        session.conf().set("spark.sql.ansi.enabled", "false");
        assertThat(nulls(session.sql("SELECT d + d, i + i FROM " + ROWS))).isEqualTo("? !");
    }

    @Test
    void localRowsKeepTheirDeclarationsAsFarAsTheyAreTrue() {
        StructType schema = new StructType()
                .add("id", DataTypes.IntegerType, false, NOTE)
                .add("kept", new ArrayType(DataTypes.IntegerType, false))
                .add("broken", new ArrayType(DataTypes.IntegerType, false))
                .add("point", new StructType().add("x", DataTypes.IntegerType, false, NOTE));
        DataFrame rows = session.createDataFrame(
                List.of(RowFactory.create(1, List.of(1), Arrays.asList(1, null), RowFactory.create(1))), schema);
        rows.createTempView("v");
        for (Dataset<Row> same : List.of(
                rows,
                session.table("v"),
                rows.union(rows),
                rows.dropDuplicates("kept"),
                rows.checkpoint(),
                rows.cache())) {
            assertThat(nulls(same)).isEqualTo("! ?[!] ?[?] ?(!)");
            assertThat(same.schema().apply("id").metadata()).isEqualTo(NOTE);
        }
        DataFrame derived = rows.select(
                col("id").as("other"),
                col("point.x"),
                col("id").plus(1),
                col("point").withField("y", lit(1)));
        assertThat(nulls(derived)).isEqualTo("! ? ! ?(! !)");
        assertThat(derived.schema().fields())
                .extracting(StructField::metadata)
                .containsExactly(NOTE, NOTE, Metadata.empty(), Metadata.empty());
    }

    @Test
    void whatIsStoredGainsNoConstraint(@TempDir Path folder) {
        DataFrame rows = session.sql("SELECT 1 AS i, array(1) AS a, struct(1) AS s");
        rows.write().saveAsTable("saved");
        session.sql("INSERT INTO saved VALUES (NULL, array(NULL), struct(NULL))");
        assertThat(nulls(session.table("saved"))).isEqualTo("? ?[?] ?(?)");
        for (String format : List.of("parquet", "delta")) {
            String path = folder.resolve(format).toString();
            rows.write().format(format).save(path);
            assertThat(nulls(session.read().format(format).load(path))).isEqualTo("? ?[?] ?(?)");
        }
        assertThat(nulls(session.read()
                        .schema(rows.schema())
                        .parquet(folder.resolve("parquet").toString())))
                .isEqualTo("? ?[?] ?(?)");
    }

    @Test
    void aConstraintThatIsDroppedNoLongerCounts() {
        session.sql("CREATE TABLE t (i INT NOT NULL)");
        DataFrame rows = session.table("t");
        assertThat(nulls(rows)).isEqualTo("!");
        session.sql("ALTER TABLE t ALTER COLUMN i DROP NOT NULL");
        assertThat(nulls(rows)).isEqualTo("?");
    }

    @Test
    void filesCanHoldNullWhateverIsDeclared(@TempDir Path folder) {
        session.sql("SELECT int(NULL) AS i").write().mode("overwrite").parquet(folder.toString());
        session.sql("CREATE TABLE t (i INT NOT NULL) USING parquet LOCATION '" + folder + "'");
        assertThat(session.table("t").first().isNullAt(0)).isTrue();
        assertThat(nulls(session.table("t"))).isEqualTo("?");
    }

    public record Parcel(int weight, Integer price, String label) {}

    @Test
    void thePrimitiveFieldsOfObjects() {
        assertThat(nulls(session.createDataset(List.of(new Parcel(1, 2, "a")), Encoders.bean(Parcel.class))))
                .isEqualTo("! ? ?");
    }

    @Test
    void aLongChainOfSteps() {
        DataFrame rows = session.range(1).toDF();
        for (int i = 0; i < 900; i++) {
            rows = rows.withColumn("id", col("id").plus(1));
        }
        assertThat(nulls(rows)).isEqualTo("!");
    }

    private static String nulls(Dataset<?> rows) {
        return fields(rows.schema());
    }

    private static String fields(StructType struct) {
        StringJoiner text = new StringJoiner(" ");
        for (StructField field : struct.fields()) {
            text.add(nulls(field.nullable(), field.dataType()));
        }
        return text.toString();
    }

    private static String nulls(boolean nullable, DataType type) {
        String mark = nullable ? "?" : "!";
        if (type instanceof ArrayType array) {
            return mark + "[" + nulls(array.containsNull(), array.element()) + "]";
        } else if (type instanceof MapType map) {
            return mark + "{" + nulls(map.valueContainsNull(), map.value()) + "}";
        }
        return type instanceof StructType struct ? mark + "(" + fields(struct) + ")" : mark;
    }
}
