package dev.sinter;

import dev.sinter.encoding.ArrayCodec;
import dev.sinter.encoding.BinaryCodec;
import dev.sinter.encoding.Codec;
import dev.sinter.encoding.DecimalCodec;
import dev.sinter.encoding.Getter;
import dev.sinter.encoding.MapCodec;
import dev.sinter.encoding.NumberCodec;
import dev.sinter.encoding.OpaqueCodec;
import dev.sinter.encoding.StructCodec;
import dev.sinter.encoding.TextCodec;
import dev.sinter.encoding.TimeCodec;
import dev.sinter.expression.UserCode;
import dev.sinter.result.JavaValues;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Field;
import dev.sinter.types.MapType;
import dev.sinter.types.Schema;
import dev.sinter.types.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The codecs of {@link Row}s, whose values' classes follow from their SQL types. */
final class RowCodecs {
    private RowCodecs() {}

    static Codec of(DataType type, String place) {
        Class<?> javaClass = JavaValues.classOf(type);
        if (type instanceof StructType struct) {
            List<StructCodec.Property> properties = new ArrayList<>();
            for (Field field : struct.fieldList()) {
                Codec codec = of(field.type(), place + "." + field.name());
                properties.add(new StructCodec.Property(field.name(), codec, new Position(properties.size()), true));
            }
            return new StructCodec(Row.class, properties, new Rows(struct.toSchema(), place), place);
        } else if (type instanceof ArrayType array) {
            return new ArrayCodec(List.class, of(array.element(), place), place);
        } else if (type instanceof MapType map) {
            return new MapCodec(Map.class, of(map.key(), place), of(map.value(), place), place);
        } else if (type instanceof DecimalType decimal) {
            return new DecimalCodec(decimal, javaClass, place);
        } else if (TimeCodec.typeOf(javaClass) != null) {
            return new TimeCodec(type, javaClass, place, false);
        } else if (type == AtomicType.STRING) {
            return new TextCodec(javaClass, place);
        } else if (type == AtomicType.BINARY) {
            return new BinaryCodec(place);
        }
        return type.isNumeric() || type == AtomicType.BOOLEAN
                ? new NumberCodec((AtomicType) type, javaClass, place)
                : new OpaqueCodec(type, place);
    }

    private static final class Position extends Getter {
        private final int index;

        Position(int index) {
            this.index = index;
        }

        @Override
        public @Nullable Object get(Object owner) {
            return ((Row) owner).get(index);
        }
    }

    private record Rows(Schema schema, String place) implements StructCodec.Maker {
        @Override
        public Object make(@Nullable Object[] values) {
            return new Row(schema, values);
        }

        @Override
        public boolean adopts() {
            return true;
        }

        /** A row that the application made may have other names, or none. */
        @Override
        public Object adopt(Object object) {
            Row row = (Row) object;
            if (row.size() != schema.size()) {
                throw misfit("22000", "`" + place + "` has " + schema.size() + " columns, but a row has " + row.size());
            }
            @Nullable Object[] values = new Object[row.size()];
            for (int i = 0; i < values.length; i++) {
                values[i] = row.get(i);
                if (values[i] == null && !schema.field(i).nullable()) {
                    throw misfit("22004", "`" + place + "." + schema.field(i).name() + "` is declared NOT NULL");
                }
            }
            return make(values);
        }

        private static UserCode.Misfit misfit(String sqlState, String reason) {
            return new UserCode.Misfit(new SinterException(sqlState, reason));
        }
    }
}
