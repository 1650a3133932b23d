package dev.sinter.coercion;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Field;
import dev.sinter.types.StructType;
import org.junit.jupiter.api.Test;

class WideningTest {
    @Test
    void widensOnlyWithoutLoss() {
        assertThat(Widening.of(AtomicType.INT, AtomicType.LONG)).isEqualTo(AtomicType.LONG);
        assertThat(Widening.of(AtomicType.INT, AtomicType.FLOAT)).isEqualTo(AtomicType.DOUBLE);
        assertThat(Widening.of(AtomicType.INT, new DecimalType(4, 2))).isEqualTo(new DecimalType(12, 2));
        assertThat(Widening.of(AtomicType.LONG, AtomicType.DOUBLE)).isNull();
        assertThat(Widening.of(new DecimalType(38, 0), new DecimalType(2, 1))).isNull();
        assertThat(Widening.of(AtomicType.TIMESTAMP, AtomicType.TIMESTAMP_NTZ)).isNull();
        assertThat(Widening.of(AtomicType.STRING, AtomicType.INT)).isNull();
    }

    @Test
    void matchesNestedFieldsByName() {
        DataType left = new ArrayType(StructType.of(new Field("a", AtomicType.INT)));
        DataType right = new ArrayType(StructType.of(new Field("b", AtomicType.DATE), new Field("A", AtomicType.LONG)));
        assertThat(Widening.of(left, right)).extracting(DataType::sql).isEqualTo("array<struct<a:bigint,b:date>>");
    }
}
