package dev.sinter.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Types;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/** Spelling out or rescaling these would take minutes, or the whole heap. */
class HugeNumbersTest {
    @Test
    void areRefusedOnTheirWayInAndOut() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:sinter:");
                PreparedStatement statement = connection.prepareStatement("SELECT ?");
                ResultSet rows = connection
                        .createStatement()
                        .executeQuery("SELECT '1e999999999', repeat('7', 1000000), repeat('7', 50)")) {
            BigDecimal huge = new BigDecimal("1e999999999");
            refused(() -> statement.setObject(1, huge, Types.VARCHAR));
            refused(() -> statement.setObject(1, huge, Types.DECIMAL, 2));
            rows.next();
            refused(() -> rows.getObject(1, BigInteger.class));
            refused(() -> rows.getBigDecimal(2));
            assertThat(rows.getBigDecimal(3)).hasToString("7".repeat(50));
        }
    }

    private static void refused(ThrowingCallable call) {
        assertThatThrownBy(call).isInstanceOf(SQLDataException.class).hasMessageContaining("more than 10000 digits");
    }
}
