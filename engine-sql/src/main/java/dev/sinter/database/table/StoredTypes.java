package dev.sinter.database.table;

import dev.sinter.SinterException;
import dev.sinter.text.Names;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DayTimeIntervalType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Field;
import dev.sinter.types.Layout;
import dev.sinter.types.MapType;
import dev.sinter.types.StructType;
import dev.sinter.types.TimeType;
import dev.sinter.types.YearMonthIntervalType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** How Sinter's types are kept in a Delta table. One that Delta lacks is kept as the number that it is in memory. */
final class StoredTypes {
    private static final List<DataType> INTEGERS =
            List.of(AtomicType.BYTE, AtomicType.SHORT, AtomicType.INT, AtomicType.LONG);

    private StoredTypes() {}

    /** The type in the files, whose vectors have the same layout. It refuses a type that has none. */
    static DataType of(DataType type, String column) {
        if (type instanceof ArrayType array) {
            return new ArrayType(of(array.element(), column));
        } else if (type instanceof MapType map) {
            return new MapType(of(map.key(), column), of(map.value(), column));
        } else if (type instanceof StructType struct && !struct.isEmpty()) {
            requireDistinct(struct.fieldList());
            List<Field> fields = new ArrayList<>();
            for (Field field : struct.fieldList()) {
                fields.add(new Field(field.name(), of(field.type(), column)));
            }
            return new StructType(fields);
        } else if (type.layout() == Layout.NESTED || type == AtomicType.INTERVAL) {
            throw SinterException.unsupported("storing the column " + Names.quote(column) + ", which holds the type "
                    + type.sql() + ", in a database");
        } else if (type instanceof TimeType || type instanceof DayTimeIntervalType) {
            return AtomicType.LONG;
        } else if (type instanceof YearMonthIntervalType) {
            return AtomicType.INT;
        }
        return type == AtomicType.NULL ? AtomicType.BOOLEAN : type;
    }

    static void requireDistinct(List<Field> fields) {
        Set<String> names = new HashSet<>();
        for (Field field : fields) {
            if (!names.add(field.name().toLowerCase(Locale.ROOT))) {
                throw new SinterException(
                        "42711",
                        "Several columns or fields are named " + Names.quote(field.name())
                                + ", which a database cannot store: rename one");
            }
        }
    }

    /** Whether files and blocks that hold one type can be read as a wider one. */
    static boolean widens(DataType from, DataType to) {
        if (from instanceof DecimalType narrow && to instanceof DecimalType wide) {
            return narrow.scale() == wide.scale() && narrow.precision() < wide.precision();
        }
        return from.isIntegral()
                ? INTEGERS.indexOf(from) < INTEGERS.indexOf(to)
                : from == AtomicType.FLOAT && to == AtomicType.DOUBLE;
    }
}
