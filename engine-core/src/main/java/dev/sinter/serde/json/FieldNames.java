package dev.sinter.serde.json;

import dev.sinter.text.Names;
import dev.sinter.types.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the position of the field that a key names. */
final class FieldNames {
    static final int ABSENT = -1;

    private final Map<String, Integer> exact = new HashMap<>();
    private final Map<String, Integer> folded = new HashMap<>();

    FieldNames(List<Field> fields, boolean lastOfSameName) {
        for (int i = 0; i < fields.size(); i++) {
            String name = fields.get(i).name();
            if (lastOfSameName || !exact.containsKey(name)) {
                exact.put(name, i);
            }
            folded.putIfAbsent(Names.key(name), i);
        }
    }

    int exact(String key) {
        return exact.getOrDefault(key, ABSENT);
    }

    int inAnyCase(String key) {
        return folded.getOrDefault(Names.key(key), ABSENT);
    }
}
