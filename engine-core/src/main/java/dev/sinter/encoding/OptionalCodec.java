package dev.sinter.encoding;

import dev.sinter.types.DataType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Value;
import java.time.ZoneId;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** {@code Optional} and its primitive kin, which are empty for NULL. */
public final class OptionalCodec extends Codec {
    private final Codec content;

    public OptionalCodec(Class<?> javaClass, Codec content) {
        super(content.type(), javaClass, content.place());
        this.content = content;
    }

    @Override
    public void write(@Nullable Object object, Value out) {
        content.write(unwrap(object), out);
    }

    @Override
    void append(@Nullable Object object, ColumnVector vector, Value scratch) {
        content.append(unwrap(object), vector, scratch);
    }

    private static @Nullable Object unwrap(@Nullable Object object) {
        if (object instanceof OptionalInt number) {
            return number.isPresent() ? number.getAsInt() : null;
        } else if (object instanceof OptionalLong number) {
            return number.isPresent() ? number.getAsLong() : null;
        } else if (object instanceof OptionalDouble number) {
            return number.isPresent() ? number.getAsDouble() : null;
        }
        return object instanceof Optional<?> optional ? optional.orElse(null) : object;
    }

    @Override
    Object absent() {
        if (javaClass() == OptionalInt.class) {
            return OptionalInt.empty();
        } else if (javaClass() == OptionalLong.class) {
            return OptionalLong.empty();
        }
        return javaClass() == OptionalDouble.class ? OptionalDouble.empty() : Optional.empty();
    }

    @Override
    Reader presentReader(DataType source, ZoneId zone) {
        Reader reader = content.reader(source, zone);
        return value -> wrap(Objects.requireNonNull(reader.read(value)));
    }

    private Object wrap(Object object) {
        if (javaClass() == OptionalInt.class) {
            return OptionalInt.of((Integer) object);
        } else if (javaClass() == OptionalLong.class) {
            return OptionalLong.of((Long) object);
        }
        return javaClass() == OptionalDouble.class ? OptionalDouble.of((Double) object) : Optional.of(object);
    }
}
