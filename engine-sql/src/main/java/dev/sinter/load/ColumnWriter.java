package dev.sinter.load;

import dev.sinter.SinterException;
import dev.sinter.encoding.ExactText;
import dev.sinter.function.text.LimitedText;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.MapType;
import dev.sinter.types.StructType;
import dev.sinter.types.TextLimit;
import dev.sinter.types.ops.TypeOps;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.DoubleVector;
import dev.sinter.vector.LongVector;
import dev.sinter.vector.NestedVector;
import dev.sinter.vector.Value;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Appends Java values to one vector. A value that the column cannot hold as it is is an error. */
public final class ColumnWriter {
    private final Field field;
    private final DataType type;
    private final TypeOps ops;
    private final ColumnVector vector;
    private final boolean numeric;
    private final UnaryOperator<Object> structs;
    private final ColumnWriter[] parts;
    private final Value cell = new Value();
    private final Value padded = new Value();

    /** {@code structs} turns the caller's own kind of struct into a list of its fields, and leaves all else alone. */
    public ColumnWriter(Field field, ColumnVector vector, UnaryOperator<Object> structs) {
        this.field = field;
        this.type = field.type();
        this.ops = TypeOps.of(type);
        this.vector = vector;
        this.numeric = type.isNumeric();
        this.structs = structs;
        parts = new ColumnWriter[type.children().size()];
        for (int i = 0; i < parts.length; i++) {
            ColumnVector child = ((NestedVector) vector).children[i];
            Field part = type instanceof StructType struct
                    ? struct.field(i)
                    : new Field(field.name(), type.children().get(i), !(type instanceof MapType && i == 0));
            parts[i] = new ColumnWriter(part, child, structs);
        }
    }

    public void appendNull() {
        if (!field.nullable()) {
            throw new SinterException("23502", "NULL is not allowed");
        }
        vector.appendNull();
    }

    /** Takes a value that a writer of a like column has accepted. */
    void appendChecked(Value value) {
        vector.append(value);
    }

    public void append(boolean value) {
        require(type == AtomicType.BOOLEAN, "a boolean");
        vector.append(cell.setBoolean(value));
    }

    public void append(long value) {
        if (type == AtomicType.LONG && vector.size < ((LongVector) vector).values.length) {
            ((LongVector) vector).values[vector.size++] = value;
        } else {
            require(numeric, "an integer");
            ExactNumbers.append(value, vector, cell);
        }
    }

    public void append(float value) {
        require(numeric, "a float");
        ExactNumbers.append(value, vector, cell);
    }

    public void append(double value) {
        if (type == AtomicType.DOUBLE && vector.size < ((DoubleVector) vector).values.length) {
            ((DoubleVector) vector).values[vector.size++] = value;
        } else {
            require(numeric, "a double");
            ExactNumbers.append(value, vector, cell);
        }
    }

    public void append(@Nullable String text) {
        if (text == null) {
            appendNull();
            return;
        }
        require(type == AtomicType.STRING, "a string");
        ExactText.store(text, cell);
        Value stored = cell;
        TextLimit limit = field.limit();
        if (limit != null) {
            LimitedText.fit(cell.bytes, 0, cell.length, limit, field.name(), cell);
            if (limit.padded()) {
                LimitedText.pad(cell.bytes, 0, cell.length, limit.length(), padded);
                stored = padded;
            }
        }
        ((BytesVector) vector).append(stored.bytes, 0, stored.length);
    }

    public void appendObject(@Nullable Object value) {
        if (value == null) {
            appendNull();
        } else if (value instanceof String text) {
            append(text);
        } else if (value instanceof Long
                || value instanceof Integer
                || value instanceof Short
                || value instanceof Byte) {
            append(((Number) value).longValue());
        } else if (value instanceof Double real) {
            append(real.doubleValue());
        } else if (value instanceof Boolean truth) {
            append(truth.booleanValue());
        } else if (value instanceof Float real) {
            append(real.floatValue());
        } else if (numeric && value instanceof BigDecimal number) {
            ExactNumbers.append(number, vector, cell);
        } else if (ops.fromJava(value, type, cell)) {
            vector.append(cell);
        } else {
            appendRare(value);
        }
    }

    private void appendRare(Object value) {
        if (numeric && value instanceof BigInteger number) {
            ExactNumbers.append(new BigDecimal(number), vector, cell);
        } else if (type == AtomicType.BINARY && value instanceof byte[] bytes) {
            ((BytesVector) vector).append(bytes, 0, bytes.length);
        } else if (value instanceof Optional<?> optional) {
            appendObject(optional.orElse(null));
        } else if (value instanceof Enum<?> constant) {
            append(constant.name());
        } else if (value instanceof UUID || value instanceof Character || value instanceof CharSequence) {
            append(value.toString());
        } else if (!(vector instanceof NestedVector nested) || !appendNested(value, nested)) {
            throw mismatch("a " + value.getClass().getTypeName());
        }
    }

    private boolean appendNested(Object value, NestedVector nested) {
        int start = parts.length == 0 ? 0 : nested.children[0].size;
        if (type instanceof MapType && value instanceof Map<?, ?> map) {
            appendEntries(map, start);
        } else if (type instanceof ArrayType && value instanceof Collection<?> elements) {
            for (Object element : elements) {
                parts[0].appendObject(element);
            }
        } else if (type instanceof ArrayType && value.getClass().isArray()) {
            for (int i = 0; i < Array.getLength(value); i++) {
                parts[0].appendObject(Array.get(value, i));
            }
        } else if (type instanceof StructType && structs.apply(value) instanceof List<?> fields) {
            if (fields.size() != parts.length) {
                throw new SinterException(
                        "42802", "Cannot store a struct of " + fields.size() + " fields as " + type.sql());
            }
            for (int i = 0; i < parts.length; i++) {
                try {
                    parts[i].appendObject(fields.get(i));
                } catch (SinterException e) {
                    throw new SinterException(e.sqlState(), "field `" + parts[i].field.name() + "`: " + e.reason(), e)
                            .namedAs(e);
                }
            }
        } else {
            return false;
        }
        nested.appendSince(start);
        return true;
    }

    /** Keys that differ in Java, such as 1 and 1L, may be the same in SQL. */
    private void appendEntries(Map<?, ?> map, int start) {
        ColumnVector keys = parts[0].vector;
        Set<Long> hashes = new HashSet<>();
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            if (entry.getKey() == null) {
                throw new SinterException("2200E", "A map's key cannot be NULL");
            }
            parts[0].appendObject(entry.getKey());
            parts[1].appendObject(entry.getValue());
            int last = keys.size - 1;
            boolean suspect = !hashes.add(keys.hash(last));
            for (int other = start; suspect && other < last; other++) {
                if (keys.compare(other, keys, last) == 0) {
                    throw new SinterException("23505", "A map has the same key twice");
                }
            }
        }
    }

    private void require(boolean holds, String given) {
        if (!holds) {
            throw mismatch(given);
        }
    }

    private SinterException mismatch(String given) {
        return new SinterException("42K09", "Cannot store " + given + " as " + type.sql());
    }
}
