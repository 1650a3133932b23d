package dev.sinter.load;

import dev.sinter.coercion.Coercion;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A column of SQLite, where each value has a type of its own and the declared one is a wish. The driver's type codes
 * describe the first row, and its getters convert without complaint. So the values decide, and the declared type is kept
 * where it holds them all.
 */
final class SqliteColumn implements DeferredColumn {
    /** SQLite's name for the type of a value. A staged value starts with its ordinal. */
    private enum StorageClass {
        INTEGER,
        REAL,
        TEXT,
        BLOB
    }

    private static final StorageClass[] CLASSES = StorageClass.values();
    private static final long EXACT_IN_DOUBLE = 1L << 53;

    private final DataType declared;
    private final @Nullable SqliteTimes times;
    private final Set<StorageClass> seen = EnumSet.noneOf(StorageClass.class);
    private final DecimalDigits digits = new DecimalDigits();
    private boolean onlyFlags = true;
    private boolean fitsDouble = true;
    private boolean finite = true;

    SqliteColumn(ResultSetMetaData columns, int index, @Nullable DataType chosen) throws SQLException {
        declared = declaredType(columns, index);
        DataType wanted = chosen == null ? declared : chosen;
        times = Coercion.isDatetime(wanted) ? new SqliteTimes(wanted == AtomicType.DATE) : null;
    }

    /** Names other than these go by SQLite's rules of affinity. */
    private static DataType declaredType(ResultSetMetaData columns, int index) throws SQLException {
        String name = columns.getColumnTypeName(index).strip().toUpperCase(Locale.ROOT);
        if (name.equals("DATE")) {
            return AtomicType.DATE;
        } else if (name.contains("DATETIME") || name.startsWith("TIMESTAMP")) {
            return AtomicType.TIMESTAMP_NTZ;
        } else if (name.startsWith("BOOL")) {
            return AtomicType.BOOLEAN;
        } else if (name.equals("DECIMAL") || (name.equals("NUMERIC") && columns.getPrecision(index) > 0)) {
            return RemoteType.decimal(columns.getPrecision(index), columns.getScale(index))
                    .type();
        } else if (name.contains("INT")) {
            return AtomicType.LONG;
        } else if (name.contains("BLOB")) {
            return AtomicType.BINARY;
        }
        return name.matches(".*(REAL|FLOA|DOUB|NUMERIC).*") ? AtomicType.DOUBLE : AtomicType.STRING;
    }

    @Override
    public DataType stagedType() {
        return AtomicType.BINARY;
    }

    @Override
    public @Nullable Object stage(ResultSet rows, int index) throws SQLException {
        Object given = rows.getObject(index);
        if (given == null) {
            return null;
        }
        Object value = given instanceof Integer small ? (Object) small.longValue() : given;
        if (times != null) {
            times.note(value);
        }
        if (value instanceof Long number) {
            onlyFlags &= number == 0 || number == 1;
            fitsDouble &= number >= -EXACT_IN_DOUBLE && number <= EXACT_IN_DOUBLE;
            digits.note(BigDecimal.valueOf(number));
            return tagged(StorageClass.INTEGER, BigInteger.valueOf(number).toByteArray());
        } else if (value instanceof Double real) {
            finite &= Double.isFinite(real);
            if (finite && digits.fit()) {
                digits.note(BigDecimal.valueOf(real));
            }
            return tagged(
                    StorageClass.REAL,
                    ByteBuffer.allocate(Double.BYTES).putDouble(real).array());
        }
        return value instanceof byte[] bytes
                ? tagged(StorageClass.BLOB, bytes)
                : tagged(StorageClass.TEXT, value.toString().getBytes(StandardCharsets.UTF_8));
    }

    @SuppressWarnings("EnumOrdinal") // The tag lasts only as long as the load.
    private byte[] tagged(StorageClass kind, byte[] content) {
        seen.add(kind);
        return ByteBuffer.allocate(1 + content.length)
                .put((byte) kind.ordinal())
                .put(content)
                .array();
    }

    private static Object untagged(byte[] staged) {
        return switch (CLASSES[staged[0]]) {
            case INTEGER -> new BigInteger(staged, 1, staged.length - 1).longValue();
            case REAL -> ByteBuffer.wrap(staged).getDouble(1);
            case TEXT -> new String(staged, 1, staged.length - 1, StandardCharsets.UTF_8);
            case BLOB -> Arrays.copyOfRange(staged, 1, staged.length);
        };
    }

    @Override
    public DataType type() {
        DataType time = times == null ? null : times.type();
        if (seen.isEmpty() || time != null) {
            return Objects.requireNonNullElse(time, declared);
        } else if (seen.contains(StorageClass.BLOB)) {
            return AtomicType.BINARY;
        } else if (seen.contains(StorageClass.TEXT)) {
            return AtomicType.STRING;
        } else if (declared instanceof DecimalType decimal && finite && digits.fit()) {
            return digits.nearest(decimal);
        } else if (!seen.contains(StorageClass.REAL)) {
            return declared == AtomicType.BOOLEAN && onlyFlags ? AtomicType.BOOLEAN : AtomicType.LONG;
        } else if (fitsDouble) {
            return AtomicType.DOUBLE;
        }
        return finite && digits.fit() ? digits.nearest(RemoteType.ANY_DECIMAL) : AtomicType.STRING;
    }

    @Override
    public Object finish(Object staged, DataType target) {
        Object value = untagged((byte[]) staged);
        if (times != null && Coercion.isDatetime(target)) {
            return times.convert(value, target);
        } else if (target == AtomicType.BOOLEAN && value instanceof Long number) {
            return FlagSurvey.truthOf(number);
        } else if (target == AtomicType.STRING && value instanceof Number) {
            return value.toString();
        } else if (target == AtomicType.BINARY && !(value instanceof byte[])) {
            return value.toString().getBytes(StandardCharsets.UTF_8);
        }
        return value;
    }
}
