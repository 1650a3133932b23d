package dev.sinter;

import dev.sinter.context.UserCode;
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
import dev.sinter.encoding.VariantCodec;
import dev.sinter.result.JavaValues;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Field;
import dev.sinter.types.MapType;
import dev.sinter.types.Schema;
import dev.sinter.types.StructType;
import dev.sinter.vector.Value;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The codecs of {@link Row}s, whose values' classes follow from their SQL types. */
final class RowCodecs {
    private RowCodecs() {}

    static Codec of(DataType type, String place, boolean javaTime) {
        Class<?> javaClass = JavaValues.classOf(type, javaTime);
        if (type instanceof StructType struct) {
            List<StructCodec.Property> properties = new ArrayList<>();
            for (Field field : struct.fieldList()) {
                Codec codec = of(field.type(), place + "." + field.name(), javaTime);
                properties.add(new StructCodec.Property(field.name(), codec, new Position(properties.size()), true));
            }
            return new StructCodec(Row.class, properties, new Rows(struct, place, javaTime), place);
        } else if (type instanceof ArrayType array) {
            return new ArrayCodec(List.class, of(array.element(), place, javaTime), place);
        } else if (type instanceof MapType map) {
            return new MapCodec(Map.class, of(map.key(), place, javaTime), of(map.value(), place, javaTime), place);
        } else if (type instanceof DecimalType decimal) {
            return new DecimalCodec(decimal, javaClass, place);
        } else if (TimeCodec.typeOf(javaClass) != null) {
            return new TimeCodec(type, javaClass, place);
        } else if (type == AtomicType.STRING) {
            return new TextCodec(javaClass, place);
        } else if (type == AtomicType.BINARY) {
            return new BinaryCodec(place);
        } else if (type == AtomicType.VARIANT) {
            return new VariantCodec(place);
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

    /**
     * Makes a value that is not null what a trip through a column would make it, such as a Long of an Integer, so that
     * the next lambda sees the same whether or not the optimizer has removed that trip.
     */
    private static UnaryOperator<Object> conformer(DataType type, String place, boolean javaTime) {
        Codec codec = of(type, place, javaTime);
        if (codec instanceof OpaqueCodec) {
            return value -> value;
        }
        Codec.Reader reader = codec.reader(type, ZoneOffset.UTC);
        UnaryOperator<Object> trip = value -> {
            Value holder = new Value();
            codec.write(value, holder);
            return Objects.requireNonNull(reader.read(holder));
        };
        if (type instanceof StructType struct) {
            Rows rows = new Rows(struct, place, javaTime);
            return value -> value instanceof Row ? rows.adopt(value) : trip.apply(value);
        } else if (type instanceof ArrayType array) {
            UnaryOperator<Object> element = conformer(array.element(), place, javaTime);
            return value -> value instanceof List<?> list ? conformed(list, element) : trip.apply(value);
        } else if (type instanceof DecimalType decimal) {
            return value ->
                    value instanceof BigDecimal number && number.scale() == decimal.scale() ? value : trip.apply(value);
        }
        return type instanceof MapType
                ? trip
                : value -> codec.javaClass().isInstance(value) ? value : trip.apply(value);
    }

    private static List<@Nullable Object> conformed(List<?> list, UnaryOperator<Object> conformer) {
        List<@Nullable Object> result = new ArrayList<>(list.size());
        for (Object element : list) {
            result.add(element == null ? null : conformer.apply(element));
        }
        return result;
    }

    private static final class Rows implements StructCodec.Maker {
        private final Schema schema;
        private final String place;
        private final boolean javaTime;

        /** Made at the first use, since rows that are only read need none. Workers race to set it, harmlessly. */
        private volatile @Nullable List<UnaryOperator<Object>> conformers;

        Rows(StructType type, String place, boolean javaTime) {
            this.javaTime = javaTime;
            this.schema = type.toSchema();
            this.place = place;
        }

        private List<UnaryOperator<Object>> conformers() {
            List<UnaryOperator<Object>> result = conformers;
            if (result == null) {
                result = new ArrayList<>();
                for (Field field : schema.fields()) {
                    result.add(conformer(field.type(), place + "." + field.name(), javaTime));
                }
                conformers = result;
            }
            return result;
        }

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
            List<UnaryOperator<Object>> columns = conformers();
            for (int i = 0; i < values.length; i++) {
                Object value = row.get(i);
                values[i] = value == null ? null : columns.get(i).apply(value);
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
