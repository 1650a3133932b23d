package dev.sinter.database;

import dev.sinter.SinterException;
import dev.sinter.catalog.TableStorage;
import dev.sinter.command.StoredFiles;
import dev.sinter.context.Cancellation;
import dev.sinter.context.Settings;
import dev.sinter.files.access.FileAccess;
import dev.sinter.files.access.Locations;
import dev.sinter.query.QueryContext;
import dev.sinter.table.FileState;
import dev.sinter.table.Table;
import dev.sinter.table.TableSource;
import dev.sinter.table.TableWriter;
import dev.sinter.table.WriteRequest;
import dev.sinter.types.Schema;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A table with a path whose files could not be read when the database was opened. Each use tries again, and fails with
 * the reason while that lasts.
 */
final class UnopenedTable implements Table {
    private final StoredFiles stored;
    private final FileState state;
    private final Function<StoredFiles, Table> opener;

    UnopenedTable(StoredFiles stored, FileState state, Function<StoredFiles, Table> opener) {
        this.stored = stored;
        this.state = state;
        this.opener = opener;
    }

    @Override
    public Schema schema() {
        return stored.schema();
    }

    @Override
    public List<String> partitionColumns() {
        return stored.partitionColumns();
    }

    @Override
    public FileState fileState() {
        return state;
    }

    @Override
    public TableSource snapshot() {
        return opened().snapshot();
    }

    @Override
    public TableSource snapshot(Settings reader, Cancellation cancellation) {
        checkAccess(reader);
        return opened().snapshot(reader, cancellation);
    }

    /** The reason why it cannot be opened tells of the files too. */
    @Override
    public void checkAccess(Settings reader) {
        FileAccess.of(reader)
                .check(Locations.parseGlob(
                        Objects.requireNonNull(stored.definition().storage().location())));
    }

    @Override
    public Table withPresentColumns(Settings reader, Cancellation cancellation) {
        checkAccess(reader);
        return opener.apply(stored);
    }

    @Override
    public Table refreshed(QueryContext context) {
        checkAccess(context.settings());
        return opener.apply(stored);
    }

    /** Its files may be elsewhere by now. */
    @Override
    public Table withFiles(String format, Map<String, String> options, QueryContext context) {
        Map<String, String> all = WriteRequest.copy(options);
        TableStorage storage = new TableStorage(format, all, all.remove("path"), null);
        FileAccess.of(context.settings()).check(Locations.parseGlob(Objects.requireNonNull(storage.location())));
        return opener.apply(new StoredFiles(
                stored.id(),
                stored.schema(),
                stored.partitionColumns(),
                stored.definition().with(storage),
                stored.passedOver()));
    }

    @Override
    public @Nullable TableWriter writer(WriteRequest request) {
        throw notOpen();
    }

    @Override
    public @Nullable Table withRowIds() {
        throw notOpen();
    }

    private Table opened() {
        Table table = opener.apply(stored);
        if (!table.schema().equals(schema())) {
            throw notOpen();
        }
        return table;
    }

    private SinterException notOpen() {
        return new SinterException(
                "58030",
                "The files of " + stored.id() + " could not be read when the database was opened. Once they can, run"
                        + " REFRESH TABLE " + stored.id());
    }
}
