package dev.sinter.jdbc;

import dev.sinter.types.StructType;
import java.sql.SQLException;
import java.sql.Struct;
import java.time.ZoneId;
import java.util.AbstractList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A struct value, which is also the list of its fields. */
final class SinterStruct extends AbstractList<@Nullable Object> implements Struct {
    private final List<?> fields;
    private final StructType type;
    private final SinterConnection connection;
    private final ZoneId zone;

    SinterStruct(List<?> fields, StructType type, SinterConnection connection, ZoneId zone) {
        this.fields = fields;
        this.type = type;
        this.connection = connection;
        this.zone = zone;
    }

    StructType type() {
        return type;
    }

    @Override
    public @Nullable Object get(int index) {
        return fields.get(index);
    }

    @Override
    public int size() {
        return fields.size();
    }

    @Override
    public String getSQLTypeName() {
        return type.sql();
    }

    @Override
    public @Nullable Object[] getAttributes() throws SQLException {
        @Nullable Object[] attributes = new Object[size()];
        for (int i = 0; i < attributes.length; i++) {
            Object field = get(i);
            attributes[i] =
                    field == null ? null : JdbcObjects.of(field, type.field(i).type(), connection, zone);
        }
        return attributes;
    }

    @Override
    public @Nullable Object[] getAttributes(Map<String, Class<?>> types) throws SQLException {
        JdbcErrors.requireNoTypeMap(types);
        return getAttributes();
    }
}
