package dev.sinter.jdbc;

import dev.sinter.types.AtomicType;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;

/** Describes a result's columns, counted from 1. */
final class SinterResultSetMetaData extends PlainWrapper implements ResultSetMetaData {
    private final Schema schema;

    SinterResultSetMetaData(Schema schema) {
        this.schema = schema;
    }

    Field field(int column) throws SQLException {
        if (column < 1 || column > schema.size()) {
            throw JdbcErrors.of("07009", "There is no column " + column + " in a result of " + schema.size());
        }
        return schema.field(column - 1);
    }

    /** The first column with this label, in any case. */
    int find(String label) throws SQLException {
        for (int i = 0; i < schema.size(); i++) {
            if (schema.field(i).name().equalsIgnoreCase(label)) {
                return i + 1;
            }
        }
        throw JdbcErrors.of("42703", "The result has no column `" + label + "`");
    }

    @Override
    public int getColumnCount() {
        return schema.size();
    }

    @Override
    public String getColumnLabel(int column) throws SQLException {
        return field(column).name();
    }

    @Override
    public String getColumnName(int column) throws SQLException {
        return field(column).name();
    }

    @Override
    public String getColumnTypeName(int column) throws SQLException {
        return field(column).type().sql();
    }

    @Override
    public int getColumnType(int column) throws SQLException {
        return JdbcType.of(field(column).type()).code();
    }

    @Override
    public String getColumnClassName(int column) throws SQLException {
        return JdbcType.of(field(column).type()).javaClass().getName();
    }

    @Override
    public int getPrecision(int column) throws SQLException {
        return JdbcType.of(field(column).type()).precision();
    }

    @Override
    public int getScale(int column) throws SQLException {
        return JdbcType.of(field(column).type()).scale();
    }

    @Override
    public int getColumnDisplaySize(int column) throws SQLException {
        return JdbcType.of(field(column).type()).displaySize();
    }

    @Override
    public int isNullable(int column) throws SQLException {
        return field(column).nullable() ? columnNullableUnknown : columnNoNulls;
    }

    @Override
    public boolean isSigned(int column) throws SQLException {
        return field(column).type().isNumeric();
    }

    @Override
    public boolean isCaseSensitive(int column) throws SQLException {
        return field(column).type() == AtomicType.STRING;
    }

    @Override
    public boolean isSearchable(int column) throws SQLException {
        return forAny(column, true);
    }

    @Override
    public boolean isReadOnly(int column) throws SQLException {
        return forAny(column, true);
    }

    @Override
    public boolean isWritable(int column) throws SQLException {
        return forAny(column, false);
    }

    @Override
    public boolean isDefinitelyWritable(int column) throws SQLException {
        return forAny(column, false);
    }

    @Override
    public boolean isAutoIncrement(int column) throws SQLException {
        return forAny(column, false);
    }

    @Override
    public boolean isCurrency(int column) throws SQLException {
        return forAny(column, false);
    }

    @Override
    public String getTableName(int column) throws SQLException {
        return forAny(column, "");
    }

    @Override
    public String getSchemaName(int column) throws SQLException {
        return forAny(column, "");
    }

    @Override
    public String getCatalogName(int column) throws SQLException {
        return forAny(column, "");
    }

    private <T> T forAny(int column, T answer) throws SQLException {
        field(column);
        return answer;
    }
}
