package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.types.DataType;
import dev.sinter.types.DataTypes;
import dev.sinter.types.Metadata;
import dev.sinter.types.MetadataBuilder;
import dev.sinter.types.StructType;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The expected texts are those that Spark prints. */
class TypeTextTest {
    private static final StructType SCHEMA = StructType.fromDDL(
            "a int not null, b array<struct<x:decimal(5,2)>>, c map<string,interval day to second>, g timestamp_ntz");

    @Test
    void typesPrintTheirClassNames() {
        assertThat(SCHEMA)
                .hasToString("StructType(StructField(a,IntegerType,false),"
                        + "StructField(b,ArrayType(StructType(StructField(x,DecimalType(5,2),true)),true),true),"
                        + "StructField(c,MapType(StringType,DayTimeIntervalType(0,3),true),true),"
                        + "StructField(g,TimestampNTZType,true))");
        assertThat(Stream.of("void", "tinyint", "bigint", "interval", "interval year", "time(3)")
                        .map(DataType::fromDDL))
                .map(DataType::toString)
                .containsExactly(
                        "NullType",
                        "ByteType",
                        "LongType",
                        "CalendarIntervalType",
                        "YearMonthIntervalType(0,0)",
                        "TimeType(3)");
    }

    @Test
    void jsonTakesAUserDefinedTypeAsItIsStoredAndRefusesCollations() {
        assertThat(DataType.fromJson("{'type': 'udt', 'pyClass': 'a.B', 'sqlType': 'long'}")
                        .sql())
                .isEqualTo("bigint");
        assertThatThrownBy(() -> DataType.fromJson("""
                {"type": "struct", "fields": [
                  {"name": "s", "type": "string", "metadata": {"__COLLATIONS": {"s": "spark.UTF8_LCASE"}}}]}""")).hasMessageContaining("the collation spark.UTF8_LCASE");
    }

    @Test
    void jsonIsReadBack() {
        assertThat(DataType.fromDDL("array<int>").json())
                .isEqualTo("{\"type\":\"array\",\"elementType\":\"integer\",\"containsNull\":true}");
        assertThat(DataType.fromJson(SCHEMA.json())).hasToString(SCHEMA.toString());
        assertThat(DataType.fromJson(SCHEMA.prettyJson()).json()).isEqualTo(SCHEMA.json());
        assertThat(StructType.fromDDL("a bigint").prettyJson()).isEqualToNormalizingNewlines("""
                {
                  "type" : "struct",
                  "fields" : [ {
                    "name" : "a",
                    "type" : "long",
                    "nullable" : true,
                    "metadata" : { }
                  } ]
                }""");
    }

    @Test
    void fieldsKeepTheirMetadata() {
        Metadata notes = new MetadataBuilder()
                .putLong("n", 1)
                .putStringArray("s", new String[] {"x"})
                .putMetadata("inner", new MetadataBuilder().putDouble("d", 2).build())
                .build();
        StructType schema = SCHEMA.add("z", DataTypes.LongType, true, notes);
        Metadata read =
                ((StructType) DataType.fromJson(schema.json())).apply("z").metadata();
        assertThat(read).isEqualTo(notes).hasToString("{\"n\":1,\"s\":[\"x\"],\"inner\":{\"d\":2.0}}");
        assertThat(read.getStringArray("s")).containsExactly("x");
        assertThatThrownBy(() -> read.getString("n")).hasMessageContaining("no String under `n`");
    }

    @Test
    void otherJsonIsRefused() {
        for (String json : List.of("", "{", "7", "{\"type\":\"udt\"}", "{\"type\":\"array\"}", "[".repeat(100_000))) {
            assertThatThrownBy(() -> DataType.fromJson(json))
                    .isInstanceOfSatisfying(
                            SinterException.class, e -> assertThat(e.sqlState()).isEqualTo("42K07"));
        }
    }
}
