package dev.sinter.encoding;

import dev.sinter.SinterException;
import dev.sinter.context.UserCode;
import dev.sinter.types.Field;
import dev.sinter.vector.Value;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Makes an object from some of a row's columns. Thread-safe. */
public final class ObjectReader {
    /** Combining method handles takes milliseconds, which only many rows repay. */
    private static final int PLAIN_CALLS = 200;

    private final Codec codec;
    private final List<Field> available;
    private final ZoneId zone;
    private final List<Integer> columns = new ArrayList<>();
    private final Codec.Reader[] readers;
    /** For each reader, the index of its value among those of {@link #columns}, or -1. */
    private final int[] inputs;

    // Workers race to set these, harmlessly.
    private int calls;
    private @Nullable MethodHandle combined;

    /** Fails unless the columns have the names that the class needs, and types that widen to its fields'. */
    ObjectReader(Codec codec, List<Field> available, ZoneId zone) {
        this.codec = codec;
        this.available = available;
        this.zone = zone;
        int[] positions;
        if (codec instanceof StructCodec struct) {
            positions = struct.positionsIn(available);
            readers = struct.readers(available, positions, zone);
        } else if (available.size() == 1) {
            positions = new int[] {0};
            readers = new Codec.Reader[] {codec.reader(available.get(0).type(), zone)};
        } else {
            throw new SinterException(
                    "42846",
                    "A " + codec.javaClass().getSimpleName() + " is read from one column, but there are "
                            + available.size());
        }
        inputs = new int[positions.length];
        for (int i = 0; i < positions.length; i++) {
            inputs[i] = positions[i] < 0 ? -1 : columns.size();
            if (positions[i] >= 0) {
                columns.add(positions[i]);
            }
        }
    }

    /** The positions of the columns that are read, in the order of the class's fields. */
    public List<Integer> columns() {
        return columns;
    }

    /** The names and types of {@link #columns()}. */
    public List<Field> fields() {
        return columns.stream().map(available::get).toList();
    }

    public ZoneId zone() {
        return zone;
    }

    /** The object for a row, whose columns the function gives by position. */
    public @Nullable Object read(IntFunction<Value> row) {
        try {
            return make(input -> row.apply(columns.get(input)));
        } catch (RuntimeException thrown) {
            throw new UserCode("making a " + codec.javaClass().getSimpleName(), codec.javaClass()).failure(thrown);
        }
    }

    /** The object for the values of {@link #columns()}. */
    @Nullable
    Object construct(Value[] values) throws Throwable {
        MethodHandle handle = combined;
        if (handle != null) {
            return (Object) handle.invokeExact(values);
        }
        if (calls <= PLAIN_CALLS && ++calls > PLAIN_CALLS && codec instanceof StructCodec struct) {
            MethodHandle constructor = struct.maker().canonicalConstructor();
            combined = constructor == null ? null : combine(constructor);
        }
        return make(input -> values[input]);
    }

    /** The readers and the constructor as one handle, which the JIT compiles as a whole and without boxes. */
    private MethodHandle combine(MethodHandle constructor) throws ReflectiveOperationException {
        MethodHandle read = MethodHandles.lookup()
                .findVirtual(Codec.Reader.class, "read", MethodType.methodType(Object.class, Value.class));
        MethodHandle[] filters = new MethodHandle[readers.length];
        for (int i = 0; i < filters.length; i++) {
            filters[i] = read.bindTo(readers[i]);
        }
        return MethodHandles.filterArguments(constructor, 0, filters).asSpreader(Value[].class, filters.length);
    }

    private @Nullable Object make(IntFunction<Value> values) {
        if (!(codec instanceof StructCodec struct)) {
            return readers[0].read(values.apply(0));
        }
        @Nullable Object[] fields = new Object[readers.length];
        for (int i = 0; i < fields.length; i++) {
            if (inputs[i] >= 0) {
                fields[i] = readers[i].read(values.apply(inputs[i]));
            }
        }
        return struct.make(fields);
    }
}
