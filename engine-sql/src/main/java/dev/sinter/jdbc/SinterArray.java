package dev.sinter.jdbc;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.plan.LocalRelation;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.AbstractList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An array value, which is also the list of its elements. */
final class SinterArray extends AbstractList<@Nullable Object> implements Array {
    private final List<?> elements;
    private final DataType elementType;
    private final SinterConnection connection;
    private final ZoneId zone;
    private Object argument = this;

    SinterArray(List<?> elements, DataType elementType, SinterConnection connection, ZoneId zone) {
        this.elements = elements;
        this.elementType = elementType;
        this.connection = connection;
        this.zone = zone;
    }

    DataType elementType() {
        return elementType;
    }

    /** JDBC's name for both kinds of timestamp is "timestamp", so such elements stay open to their use. */
    SinterArray madeFrom(List<@Nullable Object> given) {
        if (elementType == AtomicType.TIMESTAMP && CalendarValue.occursIn(given)) {
            argument = given;
        }
        return this;
    }

    /** What a parameter that is set to this array holds. */
    Object asArgument() {
        return argument;
    }

    /** The elements in a Java array of a class, which may be a primitive one. */
    Object toArrayOf(Class<?> component) throws SQLException {
        Object array = java.lang.reflect.Array.newInstance(component, size());
        for (int i = 0; i < size(); i++) {
            Object element = get(i);
            if (element != null) {
                Object whole =
                        element instanceof List<?> ? JdbcObjects.of(element, elementType, connection, zone) : element;
                java.lang.reflect.Array.set(array, i, Conversions.convert(whole, component, zone));
            } else if (component.isPrimitive()) {
                throw JdbcErrors.of(
                        "22004", "An array of " + component + " cannot hold the NULL at position " + (i + 1));
            }
        }
        return array;
    }

    @Override
    public @Nullable Object get(int index) {
        return elements.get(index);
    }

    @Override
    public int size() {
        return elements.size();
    }

    @Override
    public String getBaseTypeName() {
        return elementType.sql();
    }

    @Override
    public int getBaseType() {
        return JdbcType.of(elementType).code();
    }

    @Override
    public Object getArray() throws SQLException {
        return toArrayOf(JdbcType.of(elementType).javaClass());
    }

    @Override
    public Object getArray(Map<String, Class<?>> types) throws SQLException {
        return getArray(1, size(), types);
    }

    @Override
    public Object getArray(long index, int count) throws SQLException {
        return slice(index, count).getArray();
    }

    @Override
    public Object getArray(long index, int count, Map<String, Class<?>> types) throws SQLException {
        JdbcErrors.requireNoTypeMap(types);
        return getArray(index, count);
    }

    @Override
    public ResultSet getResultSet() throws SQLException {
        return getResultSet(1, size());
    }

    @Override
    public ResultSet getResultSet(Map<String, Class<?>> types) throws SQLException {
        return getResultSet(1, size(), types);
    }

    @Override
    public ResultSet getResultSet(long index, int count) throws SQLException {
        List<Attribute> columns = List.of(new Attribute("INDEX", AtomicType.LONG), new Attribute("VALUE", elementType));
        ColumnarBatch rows = ColumnarBatch.of(Expression.typesOf(columns), 0);
        for (Object element : slice(index, count)) {
            rows.append(new Value[] {
                new Value().setLong(index + rows.size),
                ArgumentTypes.literal(element, elementType).value()
            });
        }
        return connection.open(new LocalRelation(columns, rows));
    }

    @Override
    public ResultSet getResultSet(long index, int count, Map<String, Class<?>> types) throws SQLException {
        JdbcErrors.requireNoTypeMap(types);
        return getResultSet(index, count);
    }

    /** Does nothing, since the elements are ordinary objects. */
    @Override
    public void free() {}

    private SinterArray slice(long index, int count) throws SQLException {
        JdbcErrors.requireNotNegative(count, "count");
        if (index < 1 || index > size() + 1L) {
            throw JdbcErrors.of("2202E", "There is no element " + index + " in an array of " + size());
        }
        int end = (int) Math.min(size(), index - 1 + count);
        return new SinterArray(elements.subList((int) index - 1, end), elementType, connection, zone);
    }
}
