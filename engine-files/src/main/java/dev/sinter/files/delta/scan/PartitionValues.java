package dev.sinter.files.delta.scan;

import dev.sinter.SinterException;
import dev.sinter.files.PartitionColumns;
import dev.sinter.files.delta.log.AddFile;
import dev.sinter.files.delta.log.DeltaField;
import dev.sinter.files.delta.log.TableMetadata;
import dev.sinter.types.Field;
import dev.sinter.vector.Value;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the values of partition columns from their texts in the log. Files of one partition share an array. */
public final class PartitionValues {
    private final Path root;
    private final ZoneId zone;
    private final List<Field> columns = new ArrayList<>();
    private final List<String> keys = new ArrayList<>();
    private final Map<Map<String, @Nullable String>, Value[]> known = new HashMap<>();

    /** {@code zone} is that of timestamps that name none. */
    public PartitionValues(Path root, TableMetadata metadata, ZoneId zone) {
        this.root = root;
        this.zone = zone;
        for (int ordinal : metadata.partitionOrdinals()) {
            DeltaField field = metadata.schema().fields().get(ordinal);
            columns.add(field.toField());
            keys.add(metadata.physicalName(field));
        }
    }

    public Value[] of(AddFile file) {
        return known.computeIfAbsent(file.partitionValues(), texts -> {
            Value[] values = new Value[columns.size()];
            Arrays.setAll(values, i -> parse(text(texts, keys.get(i)), columns.get(i), file));
            return values;
        });
    }

    private static @Nullable String text(Map<String, @Nullable String> texts, String key) {
        for (Map.Entry<String, @Nullable String> entry : texts.entrySet()) {
            if (entry.getKey().equalsIgnoreCase(key)) {
                return entry.getValue();
            }
        }
        return null;
    }

    private Value parse(@Nullable String text, Field column, AddFile file) {
        if (text == null || text.isEmpty()) {
            return new Value().setNull();
        }
        try {
            return PartitionColumns.parse(text, column, zone);
        } catch (SinterException e) {
            throw new SinterException(
                    "22018",
                    "The partition value '" + text + "' of " + file.path() + " in the Delta table " + root
                            + " does not fit the column `" + column.name() + "` of type "
                            + column.type().sql(),
                    e);
        }
    }
}
