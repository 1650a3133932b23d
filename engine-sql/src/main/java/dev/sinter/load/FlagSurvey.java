package dev.sinter.load;

import dev.sinter.SinterException;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** The BOOLEAN of MariaDB and MySQL, which is TINYINT(1). It holds any small number, and drivers call all but 0 true. */
final class FlagSurvey implements DeferredColumn {
    private final DataType numbers;
    private boolean onlyFlags = true;

    FlagSurvey(boolean signed) {
        numbers = signed ? AtomicType.BYTE : AtomicType.SHORT;
    }

    @Override
    public DataType stagedType() {
        return AtomicType.LONG;
    }

    @Override
    public @Nullable Object stage(ResultSet rows, int index) throws SQLException {
        long number = rows.getLong(index);
        onlyFlags &= number == 0 || number == 1;
        return rows.wasNull() ? null : number;
    }

    @Override
    public DataType type() {
        return onlyFlags ? AtomicType.BOOLEAN : numbers;
    }

    @Override
    public Object finish(Object staged, DataType target) {
        return target == AtomicType.BOOLEAN ? truthOf((Long) staged) : staged;
    }

    static boolean truthOf(long number) {
        if (number != 0 && number != 1) {
            throw new SinterException("22003", number + " does not fit boolean exactly");
        }
        return number == 1;
    }
}
