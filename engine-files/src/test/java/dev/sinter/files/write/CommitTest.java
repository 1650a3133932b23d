package dev.sinter.files.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.SinterException;
import dev.sinter.context.Settings;
import dev.sinter.files.access.CommittedView;
import dev.sinter.files.access.Disk;
import dev.sinter.files.access.FileAccess;
import dev.sinter.query.QueryContext;
import dev.sinter.table.IfExists;
import dev.sinter.table.TableLocation;
import dev.sinter.table.TableWriter;
import dev.sinter.table.WriteRequest;
import dev.sinter.types.AtomicType;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.vector.BatchSink;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Fails and kills writes at every step, and checks that the target is then as it was before, or as it should be after. */
class CommitTest {
    private static final Schema SCHEMA =
            new Schema(List.of(new Field("value", AtomicType.LONG), new Field("key", AtomicType.LONG)));
    private static final List<String> OLD = List.of("key=0 0", "key=0 3", "key=1 1", "key=2 2");
    private static final Map<IfExists, List<String>> NEW = Map.of(
            IfExists.REPLACE, List.of("key=1 10", "key=2 11"),
            IfExists.REPLACE_WRITTEN, List.of("key=0 0", "key=0 3", "key=1 10", "key=2 11"),
            IfExists.APPEND, List.of("key=0 0", "key=0 3", "key=1 1", "key=1 10", "key=2 2", "key=2 11"));

    @TempDir
    Path root;

    /** The child process, which halts at a step of its write. */
    public static void main(String[] arguments) {
        Path target = Path.of(arguments[0]);
        write(target, IfExists.REPLACE, 10, 12, new Disk(() -> {
            if (!Files.exists(target)) {
                Runtime.getRuntime().halt(9);
            }
        }));
    }

    private static long run(TableWriter writer, long from, long to) {
        ColumnarBatch batch = ColumnarBatch.of(SCHEMA.types(), 4);
        for (long value = from; value < to; value++) {
            batch.append(new Value[] {new Value().setLong(value), new Value().setLong(value % 3)});
        }
        try {
            writer.begin(QueryContext.serial(Settings.defaults()));
            BatchSink sink = writer.newSink();
            sink.accept(0, batch);
            sink.finish();
            return writer.commit();
        } finally {
            writer.abort();
        }
    }

    private static Output csv() {
        return Output.of("csv", Map.of(), ZoneId.of("UTC"), false);
    }

    private static void write(Path target, IfExists ifExists, long from, long to, Disk disk) {
        run(
                new FolderWriter(
                        new TableLocation("csv", target), SCHEMA, List.of("key"), WriteRequest.of(ifExists), disk),
                from,
                to);
    }

    private static List<String> read(Path target) {
        return CommittedView.list(target, FileAccess.ALL, () -> {
            List<String> rows = new ArrayList<>();
            try {
                for (Path folder : Disk.entries(target)) {
                    for (Path file : Disk.name(folder).startsWith("key=") ? Disk.entries(folder) : List.<Path>of()) {
                        Files.readAllLines(file).forEach(line -> rows.add(Disk.name(folder) + " " + line));
                    }
                }
            } catch (IOException e) {
                throw Disk.failure(target, e);
            }
            return rows;
        });
    }

    /** A disk that is full at one step, or from that step on, which leaves what a kill would. */
    private static Disk failing(int step, boolean forGood, AtomicInteger steps) {
        return new Disk(() -> {
            int now = steps.getAndIncrement();
            if (now == step || (forGood && now > step)) {
                throw new IOException("No space left on device");
            }
        });
    }

    private static void failEveryStep(Path parent, IfExists mode, boolean forGood) throws IOException {
        Path target = parent.resolve("out");
        AtomicInteger steps = new AtomicInteger(1);
        for (int step = 0; step < steps.get(); step++) {
            write(target, IfExists.REPLACE, 0, 4, new Disk());
            assertThat(Disk.entries(parent)).containsExactly(target);
            steps.set(0);
            List<String> expected = NEW.get(mode);
            try {
                write(target, mode, 10, 12, failing(step, forGood, steps));
            } catch (SinterException e) {
                assertThat(e.sqlState()).isEqualTo("53100");
                expected = OLD;
                steps.set(Integer.MAX_VALUE);
            }
            assertThat(read(target)).as("%s, step %d", mode, step).isEqualTo(expected);
            assertThat(target.resolve("_SUCCESS")).exists();
        }
    }

    @Test
    void aFailureAtAnyStepLeavesTheOldData() throws IOException {
        for (IfExists mode : NEW.keySet()) {
            failEveryStep(root, mode, false);
            failEveryStep(root, mode, true);
        }
    }

    @Test
    void soItDoesWhereFoldersCannotBeMoved() throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(root.resolve("data.zip"), Map.of("create", "true"))) {
            for (IfExists mode : NEW.keySet()) {
                failEveryStep(zip.getPath("/data"), mode, true);
            }
        }
    }

    @Test
    void oneFileIsReplacedInOneStep() throws IOException {
        Path file = root.resolve("out.csv");
        boolean written = false;
        for (int step = 0; !written; step++) {
            Files.writeString(file, "old");
            try {
                written = run(
                                new SingleFileWriter(
                                        file, csv(), SCHEMA, true, failing(step, true, new AtomicInteger())),
                                4,
                                5)
                        == 1;
            } catch (SinterException e) {
                assertThat(file).hasContent("old");
            }
        }
        assertThat(file).hasContent("4,1");
    }

    private Path killedBetweenTheMoves() throws Exception {
        Path target = root.resolve("out");
        write(target, IfExists.FAIL, 0, 4, new Disk());
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process child = new ProcessBuilder(
                        java,
                        "-cp",
                        System.getProperty("java.class.path"),
                        CommitTest.class.getName(),
                        target.toString())
                .start();
        assertThat(child.waitFor()).isEqualTo(9);
        assertThat(target).doesNotExist();
        return target;
    }

    @Test
    void theNextReadRecoversFromAKilledProcess() throws Exception {
        Path target = killedBetweenTheMoves();
        assertThat(read(target)).isEqualTo(OLD);
        assertThat(Disk.entries(root)).containsExactly(target);
    }

    @Test
    void soDoesTheNextWrite() throws Exception {
        Path target = killedBetweenTheMoves();
        write(target, IfExists.APPEND, 10, 12, new Disk());
        assertThat(read(target)).isEqualTo(NEW.get(IfExists.APPEND));
    }

    @Test
    void oldDataIsKeptIfItsPlaceHasBeenTaken() throws Exception {
        Path target = killedBetweenTheMoves();
        Files.createDirectory(target);
        write(target, IfExists.APPEND, 10, 12, new Disk());
        List<Path> kept = Disk.entries(root.resolve(".out.sinter-write"));
        assertThat(kept).hasSize(1);
        assertThat(read(kept.get(0))).isEqualTo(OLD);
    }

    @Test
    void writersTakeTurnsAndReadersSeeWholeWrites() {
        Path target = root.resolve("out");
        write(target, IfExists.FAIL, 0, 3, new Disk());
        Runnable appends = () -> IntStream.range(0, 10).forEach(i -> write(target, IfExists.APPEND, 0, 3, new Disk()));
        CompletableFuture<Void> writers = CompletableFuture.allOf(
                CompletableFuture.runAsync(appends, task -> new Thread(task).start()),
                CompletableFuture.runAsync(appends, task -> new Thread(task).start()));
        while (!writers.isDone()) {
            assertThat(read(target).size() % 3).isZero();
        }
        writers.join();
        assertThat(read(target)).hasSize(63);
    }
}
