package dev.sinter.spark.commit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.SinterException;
import dev.sinter.spark.FaultyFileSystem;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileSwitchTest {
    private static final List<String> OLD = List.of("old a", "old b");
    private static final List<String> NEW = List.of("new a", "new c");

    private final Configuration configuration = new Configuration(false);
    private final Map<Path, Path> places = new LinkedHashMap<>();
    private FileSystem files;
    private Path table;
    private Set<Path> known;
    private FileSwitch change;

    @TempDir
    File temporary;

    @BeforeEach
    void stage() throws IOException {
        configuration.set("fs.faulty.impl", FaultyFileSystem.class.getName());
        table = new Path("faulty:" + temporary + "/t 100%");
        files = table.getFileSystem(configuration);
        files.delete(table, true);
        write(new Path(table, "p=a/1"), "old a");
        write(new Path(table, "p=b/1"), "old b");
        known = Folders.dataFiles(files, List.of(table));
        change = FileSwitch.in(files, table);
        places.clear();
        for (String partition : List.of("a", "c")) {
            Path file = new Path(change.staging(), "p=" + partition + "/2");
            write(file, "new " + partition);
            places.put(file, Folders.moved(file, change.staging(), table));
        }
    }

    @AfterEach
    void heal() {
        FaultyFileSystem.heal();
    }

    private void write(Path file, String text) throws IOException {
        try (var out = files.create(file)) {
            out.write(text.getBytes(StandardCharsets.UTF_8));
        }
    }

    private List<String> content() throws IOException {
        List<String> found = new ArrayList<>();
        for (Path file : Folders.dataFiles(files, List.of(table))) {
            try (var in = files.open(file)) {
                found.add(new String(in.readAllBytes(), StandardCharsets.UTF_8));
            }
        }
        return found;
    }

    private void move() throws IOException {
        change.move(Set.of(table), known, places);
    }

    /** Whether the switch was committed. */
    private boolean attempt() {
        boolean committed = false;
        try {
            try {
                move();
                change.commit();
                committed = true;
                change.cleanUp();
            } finally {
                change.undo();
            }
        } catch (IOException expected) {
            // The caller looks at the files.
        }
        return committed;
    }

    private void recover() throws IOException, InterruptedException {
        for (var entry : Folders.list(files, change.work())) {
            files.setTimes(entry.getPath(), 1000, -1);
        }
        Recovery.settle(table, configuration);
    }

    /** A failure that lasts is what the death of the process leaves. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFailureAtAnyStepLeavesTheOldFilesOrTheNew(boolean lasts) throws IOException, InterruptedException {
        for (int step = 1; ; step++) {
            stage();
            AtomicInteger left = new AtomicInteger(step);
            FaultyFileSystem.failWhen(any -> lasts ? left.decrementAndGet() <= 0 : left.decrementAndGet() == 0);
            boolean committed = attempt();
            heal();
            if (lasts) {
                recover();
            }
            assertThat(content()).as("step " + step).isEqualTo(committed ? NEW : OLD);
            if (left.get() > 0) {
                assertThat(step).isGreaterThan(10);
                assertThat(files.exists(change.work().getParent())).isFalse();
                return;
            }
        }
    }

    @Test
    void aRecoveryThatIsCutShortIsTakenUpAgain() throws IOException, InterruptedException {
        move();
        int steps = 0;
        while (files.exists(change.work())
                && !FileSwitch.unfinished(files, table).isEmpty()) {
            AtomicInteger left = new AtomicInteger(++steps);
            FaultyFileSystem.failWhen(any -> left.decrementAndGet() < 0);
            try {
                recover();
            } catch (IOException e) {
                assertThat(e).hasMessageContaining("Injected");
            }
        }
        assertThat(steps).isGreaterThan(2);
        assertThat(content()).isEqualTo(OLD);
    }

    @ParameterizedTest
    @ValueSource(strings = {"old/0", "old/1", "p=a/2", "p=c/2", "done"})
    void aWriterThatWasTakenForDeadCannotCommit(String stalledAt) throws IOException {
        AtomicBoolean stalled = new AtomicBoolean();
        FaultyFileSystem.failWhen(step -> {
            if (step.startsWith("rename") && step.endsWith(stalledAt) && !stalled.getAndSet(true)) {
                try {
                    recover();
                } catch (IOException | InterruptedException e) {
                    throw new AssertionError(e);
                }
            }
            return false;
        });
        assertThat(attempt()).isFalse();
        assertThat(content()).isEqualTo(OLD);
    }

    @Test
    void aReaderWaitsForASwitchThatIsUnderWay() throws IOException {
        move();
        CompletableFuture<Void> reader = CompletableFuture.runAsync(() -> {
            try {
                Recovery.settle(table, configuration);
            } catch (IOException | InterruptedException e) {
                throw new AssertionError(e);
            }
        });
        assertThatThrownBy(() -> reader.get(400, TimeUnit.MILLISECONDS)).isInstanceOf(TimeoutException.class);
        change.commit();
        reader.join();
        assertThat(content()).isEqualTo(NEW);
    }

    @Test
    void ofTwoSwitchesAtOnceTheSecondFails() throws IOException {
        move();
        FileSwitch second = FileSwitch.in(files, table);
        assertThatThrownBy(() -> second.move(Set.of(table), Set.copyOf(places.values()), Map.of()))
                .isInstanceOfSatisfying(
                        SinterException.class, e -> assertThat(e.sqlState()).isEqualTo("40001"));
        second.undo();
        change.commit();
        assertThat(content()).isEqualTo(NEW);
    }

    @Test
    void aJournalCannotReachOutsideItsTable() throws IOException {
        Path other = new Path(table.getParent(), "other");
        places.put(places.keySet().iterator().next(), other);
        move();
        assertThatThrownBy(this::recover).hasMessageContaining("not of that table");
        assertThat(files.exists(other)).isTrue();
    }
}
