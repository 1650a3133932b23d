package dev.sinter.files.write;

import dev.sinter.files.access.Disk;
import dev.sinter.files.access.LastingFiles;
import dev.sinter.query.QueryContext;
import dev.sinter.table.OrderedWrite;
import dev.sinter.types.Schema;
import dev.sinter.vector.BatchSink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Part files that are written where they are to stay, for a table whose log says when they begin to count. */
public final class PlacedParts implements AutoCloseable {
    private final LastingFiles place;
    private final ParallelWrite rows;

    public PlacedParts(
            LastingFiles place, Output output, Schema schema, List<String> partitionBy, QueryContext context) {
        PartitionFolders folders = checked(place, output, schema, partitionBy);
        this.place = place;
        PartFiles files =
                new PartFiles(place, place.target(), output, folders.stored(), PartFiles.Kind.SIZED_PARTS, 0, context);
        this.rows = new ParallelWrite(files, schema, partitionBy.isEmpty() ? null : folders);
    }

    private static PartitionFolders checked(LastingFiles place, Output output, Schema schema, List<String> columns) {
        PartitionFolders folders =
                new PartitionFolders(schema, columns, output, place.target().getFileSystem());
        output.check(schema, folders.stored());
        return folders;
    }

    /** The text of each partition column's value, outermost first, in the name that a part has below the target. */
    public static List<@Nullable String> partitionValues(String part) {
        List<@Nullable String> values = new ArrayList<>();
        String[] names = part.split("/", -1);
        for (int i = 0; i < names.length - 1; i++) {
            String value = names[i].substring(names[i].indexOf('=') + 1);
            values.add(value.equals(PartitionFolders.NULL_VALUE) ? null : PartitionFolders.unescape(value));
        }
        return values;
    }

    public OrderedWrite ordered() {
        return rows;
    }

    /** The one sink that takes all rows, in their order, in the place of {@link #ordered}. */
    public BatchSink onlySink() {
        return rows.onlySink();
    }

    /** Ends the files and forces them to the device. Their names sort in the order of each partition's rows. */
    public void finish() {
        rows.finish(false);
    }

    /** Frees the memory, and abandons the files that a failure has left open. */
    @Override
    public void close() {
        try {
            rows.close();
        } catch (IOException e) {
            throw Disk.failure(place.target(), e);
        }
    }
}
