package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ArrayColumnsTest {
    private final Session session =
            Session.builder().config("threads", 3).config("codegen", "strict").build();

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void readsEveryKindOfArray() {
        DataFrame rows = session.arrays()
                .add("z", new boolean[] {true, false})
                .add("b", new byte[] {-1, 2})
                .add("s", new short[] {-3, 4})
                .add("i", new int[] {5, 6})
                .add("l", new long[] {7, 8})
                .add("f", new float[] {0.5f, Float.NaN})
                .add("d", new double[] {0.1, -1})
                .add("t", new String[] {"é", null})
                .add("n", new Integer[] {null, 9})
                .add("day", new LocalDate[] {LocalDate.of(2025, 1, 2), null})
                .toDF();
        assertThat(rows.collectAsList())
                .hasToString("[[true,-1,-3,5,7,0.5,0.1,é,null,2025-01-02], [false,2,4,6,8,NaN,-1.0,null,9,null]]");
    }

    @Test
    void eachQueryReadsTheArraysAsTheyAre() {
        long[] ids = LongStream.range(0, 200_001).toArray();
        DataFrame rows = session.arrays().add("id", ids).toDF();
        rows.createOrReplaceTempView("t");
        DataFrame summary = session.sql("SELECT count(*), sum(id), min(id) FROM t");
        assertThat(summary.first()).hasToString("[200001,20000100000,0]");
        ids[200_000] = -1;
        assertThat(summary.first()).hasToString("[200001,19999899999,-1]");
        assertThat(rows.count()).isEqualTo(ids.length);
        assertThat(rows.filter("id % 65536 = 0").collectAsList()).hasToString("[[0], [65536], [131072], [196608]]");
        assertThat(session.arrays().add("id", new long[0]).toDF().count()).isZero();
    }

    @Test
    void readsOnlyTheColumnsThatItNeeds() {
        DataFrame rows = session.arrays()
                .add("id", new int[] {1, 2})
                .add("price", new BigDecimal[] {BigDecimal.ONE, new BigDecimal("1e-19")})
                .toDF();
        assertThat(rows.select("id").collectAsList()).hasSize(2);
        assertThatThrownBy(rows::collectAsList).hasMessageContaining("Row 2, column `price`: 1E-19 does not fit");
    }

    @Test
    void refusesFaultyColumnsAtTheCall() {
        ArrayColumns one = session.arrays().add("a", new int[2]);
        assertThatThrownBy(() -> one.add("b", new long[3])).hasMessageContaining("`b` has 3 values, but `a` has 2");
        assertThatThrownBy(() -> one.add("A", new int[2])).hasMessageContaining("42711");
        assertThatThrownBy(() -> one.add("b", List.of(1, 2))).hasMessageContaining("needs an array");
        assertThatThrownBy(() -> one.add("b", new Object[2])).hasMessageContaining("0A000");
    }
}
