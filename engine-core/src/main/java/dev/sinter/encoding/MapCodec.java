package dev.sinter.encoding;

import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.MapType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.MapVector;
import dev.sinter.vector.Value;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Maps, whose entries keep their order. */
public final class MapCodec extends NestedCodec {
    private final Codec key;
    private final Codec item;

    public MapCodec(Class<?> javaClass, Codec key, Codec item, String place) {
        super(new MapType(key.type(), item.type()), javaClass, place);
        this.key = key;
        this.item = item;
    }

    /** Whether a class is a map that can be made when values are read. */
    public static boolean supports(Class<?> javaClass) {
        return Map.class.isAssignableFrom(javaClass)
                && (javaClass.isAssignableFrom(LinkedHashMap.class) || javaClass.isAssignableFrom(TreeMap.class));
    }

    @Override
    void appendParts(Object object, ColumnVector[] children, Value scratch) {
        if (!(object instanceof Map<?, ?> map)) {
            throw wrongClass(object);
        }
        ColumnVector keys = children[0];
        int start = keys.size;
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            key.append(entry.getKey(), keys, scratch);
            if (keys.isNull(keys.size - 1)) {
                throw misfit("2200E", "has a null key, which a SQL map cannot hold");
            }
            item.append(entry.getValue(), children[1], scratch);
        }
        if (!key.type().isIntegral() && key.type() != AtomicType.STRING) {
            checkDistinct(keys, start);
        }
    }

    /** Keys that Java tells apart, such as the decimals 1.0 and 1.00, may be one value in SQL. */
    private void checkDistinct(ColumnVector keys, int start) {
        Set<Integer> seen = new TreeSet<>((left, right) -> keys.compare(left, keys, right));
        for (int row = start; row < keys.size; row++) {
            if (!seen.add(row)) {
                throw misfit(
                        "23505", "has two keys that are the same " + key.type().sql());
            }
        }
    }

    @Override
    @Nullable
    Reader presentReader(DataType source, ZoneId zone) {
        if (!(source instanceof MapType map)) {
            return null;
        }
        Reader keys = key.reader(map.key(), zone);
        Reader items = item.reader(map.value(), zone);
        boolean sorted = !javaClass().isAssignableFrom(LinkedHashMap.class);
        return value -> {
            Map<@Nullable Object, @Nullable Object> entries = sorted ? new TreeMap<>() : new LinkedHashMap<>();
            MapVector vector = (MapVector) value.vector;
            Value part = new Value();
            for (int i = 0; i < vector.length(value.position); i++) {
                int at = vector.start(value.position) + i;
                entries.put(keys.read(vector.keys.read(at, part)), items.read(vector.values.read(at, part)));
            }
            return entries;
        };
    }
}
