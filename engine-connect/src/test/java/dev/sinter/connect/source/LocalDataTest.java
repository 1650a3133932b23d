package dev.sinter.connect.source;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.sinter.connect.ServedSpark;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class LocalDataTest {
    @RegisterExtension
    final ServedSpark served = new ServedSpark();

    @Test
    void rowsOfEveryTypeComeBackAsTheyWent() {
        StructType schema = StructType.fromDDL("""
                a tinyint, b smallint, c float, d decimal(30,2), e string, f date, g timestamp, h timestamp_ntz,
                i interval year to month, j interval day to second, k struct<x int, y string>, l time(9)""");
        List<Row> rows = List.of(
                RowFactory.create(
                        (byte) -1,
                        (short) 2,
                        1.5f,
                        new BigDecimal("-1234567890123456789012.50"),
                        "é",
                        Date.valueOf("2024-02-29"),
                        Timestamp.valueOf("1969-12-31 23:59:59.000001"),
                        LocalDateTime.of(2024, 1, 1, 2, 3),
                        Period.of(1, 2, 0),
                        Duration.ofMillis(-1500),
                        RowFactory.create(1, "x"),
                        LocalTime.of(1, 2, 3, 456_789_123)),
                RowFactory.create(new Object[schema.size()]));
        assertEquals(rows, served.spark().createDataFrame(rows, schema).collectAsList());
    }

    @Test
    void theSameRowsAreTheSamePlan() {
        Dataset<String> words = served.spark().createDataset(Arrays.asList("b", null, "a"), Encoders.STRING());
        assertEquals(Arrays.asList("b", null, "a"), words.collectAsList());
        assertTrue(words.isLocal());
        assertTrue(words.sameSemantics(served.spark().createDataset(Arrays.asList("b", null, "a"), Encoders.STRING())));
        assertFalse(
                words.sameSemantics(served.spark().createDataset(Arrays.asList("b", null, "c"), Encoders.STRING())));
    }

    @Test
    void manyRowsAreUploadedInChunksAndKeepTheirOrder() {
        served.spark().conf().set("spark.sql.session.localRelationCacheThreshold", 1000);
        served.spark().conf().set("spark.sql.session.localRelationChunkSizeRows", 3000);
        List<Long> numbers =
                LongStream.range(0, 10_000).map(i -> i * 7919 % 10_007).boxed().toList();
        Dataset<Long> sent = served.spark().createDataset(numbers, Encoders.LONG());
        assertEquals(numbers, sent.collectAsList());
        assertTrue(sent.isLocal());
        assertTrue(sent.sameSemantics(served.spark().createDataset(numbers, Encoders.LONG())));
    }
}
