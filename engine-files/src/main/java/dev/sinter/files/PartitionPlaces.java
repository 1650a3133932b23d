package dev.sinter.files;

import dev.sinter.context.Cancellation;
import dev.sinter.expression.Literal;
import dev.sinter.files.access.DataFile;
import dev.sinter.files.access.FileAccess;
import dev.sinter.table.FileState;
import dev.sinter.types.Field;
import dev.sinter.vector.Value;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where ALTER TABLE has made a table's partitions differ from its folders. A partition is the list of its values.
 *
 * @param moved the partitions that are read from a folder of their own
 * @param dropped for each dropped partition, the files that it had. They are passed over until it gets another, so that a
 *     write brings it back, as in Spark
 */
record PartitionPlaces(Map<List<Literal>, FileIndex> moved, Map<List<Literal>, Set<DataFile>> dropped) {
    static List<Literal> key(Value[] values, List<Field> columns) {
        List<Literal> key = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            key.add(new Literal(values[i], columns.get(i).type()));
        }
        return key;
    }

    /** Null if nothing differs, so that other tables pay nothing. */
    @Nullable
    PartitionPlaces unlessEmpty() {
        return moved.isEmpty() && dropped.isEmpty() ? null : this;
    }

    /** These places with a partition read from some files, or with null from its usual folder. */
    PartitionPlaces with(List<Literal> partition, @Nullable FileIndex files) {
        PartitionPlaces next = new PartitionPlaces(new LinkedHashMap<>(moved), new HashMap<>(dropped));
        next.moved.compute(partition, (key, old) -> files);
        next.dropped.remove(partition);
        return next;
    }

    /** These places without some partitions, given the files in the table's own folder. */
    PartitionPlaces without(List<List<Literal>> partitions, List<FilePart> listed, List<Field> columns) {
        PartitionPlaces next = new PartitionPlaces(new LinkedHashMap<>(moved), new HashMap<>(dropped));
        Map<List<Literal>, Set<DataFile>> files = new HashMap<>();
        for (FilePart part : listed) {
            files.computeIfAbsent(key(part.values, columns), key -> new HashSet<>())
                    .add(part.file);
        }
        for (List<Literal> partition : partitions) {
            FileIndex own = next.moved.remove(partition);
            List<Path> folders = own == null ? List.of() : own.roots();
            for (FilePart part : folders.isEmpty() ? List.<FilePart>of() : listed) {
                // Its folder may be named as another partition's, which must not come back in its place.
                if (folders.contains(part.file.path().normalize().getParent())) {
                    next.dropped.put(key(part.values, columns), files.get(key(part.values, columns)));
                }
            }
            next.dropped.compute(partition, (key, old) -> files.get(partition));
        }
        return next;
    }

    List<FileState.PassedOver> passedOver() {
        return dropped.values().stream()
                .flatMap(Set::stream)
                .map(PartitionPlaces::describe)
                .toList();
    }

    /** These places with the dropped partitions that {@link #passedOver} told of, given the table's files. */
    PartitionPlaces passingOver(List<FileState.PassedOver> files, List<FilePart> listed, List<Field> columns) {
        Set<FileState.PassedOver> known = new HashSet<>(files);
        Map<List<Literal>, Set<DataFile>> found = new HashMap<>();
        for (FilePart part : listed) {
            if (known.contains(describe(part.file))) {
                found.computeIfAbsent(key(part.values, columns), key -> new HashSet<>())
                        .add(part.file);
            }
        }
        return new PartitionPlaces(moved, found);
    }

    private static FileState.PassedOver describe(DataFile file) {
        return new FileState.PassedOver(
                file.path().toString(), file.size(), file.modified().toInstant());
    }

    /** The files that a query reads, given those in the table's own folder. */
    List<FilePart> apply(List<FilePart> listed, List<Field> columns, FileAccess allowed, Cancellation cancellation) {
        Set<List<Literal>> passedOver = new HashSet<>(dropped.keySet());
        for (FilePart part : listed) {
            List<Literal> partition = key(part.values, columns);
            if (!dropped.getOrDefault(partition, Set.of()).contains(part.file)) {
                passedOver.remove(partition);
            }
        }
        passedOver.addAll(moved.keySet());
        Set<Path> folders = new HashSet<>(roots());
        List<FilePart> parts = new ArrayList<>(listed);
        parts.removeIf(part -> passedOver.contains(key(part.values, columns))
                || folders.contains(part.file.path().normalize().getParent()));
        moved.forEach((partition, index) -> {
            Value[] values = partition.stream().map(Literal::value).toArray(Value[]::new);
            index.read(allowed, cancellation).forEach(file -> parts.add(new FilePart(file.file(), values)));
        });
        return parts;
    }

    /** The folders of the moved partitions. */
    List<Path> roots() {
        return moved.values().stream().flatMap(index -> index.roots().stream()).toList();
    }
}
