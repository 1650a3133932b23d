package dev.sinter.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.sql.Date;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;

class ConversionsTest {
    private static <T> T convert(Object value, Class<T> target) throws SQLException {
        return Conversions.convert(value, target, ZoneOffset.UTC);
    }

    private static void assertFails(String sqlState, Object value, Class<?> target) {
        assertThatThrownBy(() -> convert(value, target))
                .isInstanceOfSatisfying(
                        SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo(sqlState));
    }

    @Test
    void convertsWhatFits() throws SQLException {
        assertThat(convert(new BigDecimal("7.00"), Integer.class)).isEqualTo(7);
        assertThat(convert(0x1p62, Long.class)).isEqualTo(1L << 62);
        assertThat(convert(new BigDecimal("0.10"), Double.class)).isEqualTo(0.1);
        assertThat(convert(0L, Double.class)).isZero();
        assertThat(convert(0.1, BigDecimal.class)).isEqualTo(new BigDecimal("0.1"));
        assertThat(convert(0.1, Float.class)).isEqualTo(0.1f);
        assertThat(convert(Double.NaN, Float.class)).isNaN();
        assertThat(convert(" 12 ", Short.class)).isEqualTo((short) 12);
        assertThat(convert("TRUE", Boolean.class)).isTrue();
        assertThat(convert(true, Integer.class)).isOne();
    }

    @Test
    void roundsToFloatingPoint() throws SQLException {
        assertThat(convert((1L << 53) + 1, Double.class)).isEqualTo(0x1p53);
        assertThat(convert(new BigDecimal("0.12345678901234567890123"), Double.class))
                .isEqualTo(0.12345678901234568);
        assertThat(convert(Math.PI, Float.class)).isEqualTo((float) Math.PI);
        assertThat(convert(Double.NEGATIVE_INFINITY, Float.class)).isEqualTo(Float.NEGATIVE_INFINITY);
    }

    @Test
    void refusesAnyOtherLoss() {
        assertFails("22003", 1.5, Integer.class);
        assertFails("22003", 1L << 31, Integer.class);
        assertFails("22003", 1e300, Float.class);
        assertFails("22003", 2, Boolean.class);
        assertFails("22003", LocalDate.of(1582, 10, 10), Date.class);
        assertFails("22018", "twelve", Integer.class);
        assertFails("22018", Double.NaN, Long.class);
        assertFails("07006", Instant.EPOCH, Long.class);
    }
}
