package dev.sinter.jdbc;

import dev.sinter.types.DataType;
import java.sql.ParameterMetaData;
import java.sql.SQLException;
import java.sql.Types;
import org.jspecify.annotations.Nullable;

/** Describes parameters, counted from 1. One whose type only its value will tell is {@link Types#OTHER}. */
final class SinterParameterMetaData extends PlainWrapper implements ParameterMetaData {
    private static final JdbcType UNKNOWN = new JdbcType(Types.OTHER, Object.class, 0, 0, 0);

    /** Analyzes the statement, which callers who only count the parameters need not wait for. */
    interface Analysis {
        @Nullable
        DataType[] types() throws SQLException;
    }

    private final Analysis analysis;
    private final int count;
    private @Nullable DataType @Nullable [] types;

    SinterParameterMetaData(Analysis analysis, int count) {
        this.analysis = analysis;
        this.count = count;
    }

    static void checkIndex(int index, int count) throws SQLException {
        if (index < 1 || index > count) {
            throw JdbcErrors.of("07009", "There is no parameter " + index + " in a statement with " + count);
        }
    }

    @Override
    public int getParameterCount() {
        return count;
    }

    @Override
    public int isNullable(int index) throws SQLException {
        checkIndex(index, count);
        return parameterNullableUnknown;
    }

    @Override
    public boolean isSigned(int index) throws SQLException {
        DataType type = typeOf(index);
        return type != null && type.isNumeric();
    }

    @Override
    public int getPrecision(int index) throws SQLException {
        return described(index).precision();
    }

    @Override
    public int getScale(int index) throws SQLException {
        return described(index).scale();
    }

    @Override
    public int getParameterType(int index) throws SQLException {
        return described(index).code();
    }

    @Override
    public String getParameterTypeName(int index) throws SQLException {
        DataType type = typeOf(index);
        return type == null ? "unknown" : type.sql();
    }

    @Override
    public String getParameterClassName(int index) throws SQLException {
        return described(index).javaClass().getName();
    }

    @Override
    public int getParameterMode(int index) throws SQLException {
        checkIndex(index, count);
        return parameterModeIn;
    }

    private JdbcType described(int index) throws SQLException {
        DataType type = typeOf(index);
        return type == null ? UNKNOWN : JdbcType.of(type);
    }

    private @Nullable DataType typeOf(int index) throws SQLException {
        checkIndex(index, count);
        if (types == null) {
            types = analysis.types();
        }
        return types[index - 1];
    }
}
