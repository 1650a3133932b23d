package dev.sinter.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.Session;
import dev.sinter.SinterException;
import dev.sinter.files.access.Disk;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** What a database makes of files that were changed behind its back. */
class LogDamageTest {
    private static final String LOG = "/db/log/00000000000000000001.log";

    private final SimulatedDisk disk = new SimulatedDisk();

    /** A disk whose process was killed with four commits in the log. */
    private SimulatedDisk killed() {
        try (Session session = Session.open(disk.getPath("/db"))) {
            session.sql("CREATE TABLE t (id INT)");
            for (int id = 0; id < 3; id++) {
                session.sql("INSERT INTO t VALUES (?)", id);
            }
            return disk.after(SimulatedFile.Crash.KILL, new Random(0));
        }
    }

    /** Where each record begins, and where the last ends. */
    private static List<Integer> offsets(byte[] log) {
        List<Integer> offsets = new ArrayList<>(List.of(32));
        for (int record = 0; record < 4; record++) {
            int at = offsets.get(record);
            offsets.add(at + 20 + ByteBuffer.wrap(log).getInt(at + 8));
        }
        return offsets;
    }

    private static void assertRefused(SimulatedDisk disk, String sqlState, String... words) {
        assertThatThrownBy(() -> Session.open(disk.getPath("/db")))
                .hasMessageContainingAll(words)
                .extracting(failure -> ((SinterException) failure).sqlState())
                .isEqualTo(sqlState);
    }

    @Test
    void aWrongBitInAnyCommitNamesItsPlaceAndChangesNothing() throws IOException {
        SimulatedDisk left = killed();
        byte[] log = Files.readAllBytes(left.getPath(LOG));
        List<Integer> offsets = offsets(log);
        for (int record = 0; record < 4; record++) {
            for (int at = offsets.get(record); at < offsets.get(record + 1); at += 3) {
                byte[] damaged = log.clone();
                damaged[at] ^= (byte) (1 << at % 8);
                Files.write(left.getPath(LOG), damaged);
                long before = left.root.fingerprint();
                assertRefused(left, "XX001", LOG, "at offset " + offsets.get(record) + ":");
                assertThat(left.root.fingerprint()).isEqualTo(before);
            }
        }
    }

    @Test
    void zerosOverSeveralCommitsAreDamage() throws IOException {
        SimulatedDisk left = killed();
        byte[] log = Files.readAllBytes(left.getPath(LOG));
        List<Integer> offsets = offsets(log);
        Arrays.fill(log, offsets.get(1), offsets.get(3), (byte) 0);
        Files.write(left.getPath(LOG), log);
        assertRefused(left, "XX001", LOG, "at offset " + offsets.get(1));
    }

    @Test
    void aTornLastCommitIsDropped() throws IOException {
        SimulatedDisk left = killed();
        byte[] log = Files.readAllBytes(left.getPath(LOG));
        List<Integer> offsets = offsets(log);
        for (int length : List.of(offsets.get(3) + 5, offsets.get(3) + 20, offsets.get(4) - 1)) {
            SimulatedDisk torn = left.after(SimulatedFile.Crash.KILL, new Random(0));
            Files.write(torn.getPath(LOG), Arrays.copyOf(log, length));
            try (Session session = Session.open(torn.getPath("/db"))) {
                assertThat(session.table("t").count()).isEqualTo(2);
            }
        }
    }

    @Test
    void aMissingLogCatalogOrTableIsNeverAnEmptyOne() throws IOException {
        SimulatedDisk left = killed();
        SimulatedDisk noCatalog = left.after(SimulatedFile.Crash.KILL, new Random(0));
        Files.delete(left.getPath(LOG));
        assertRefused(left, "XX001", LOG, "missing");
        Files.delete(noCatalog.getPath("/db/catalog.json"));
        assertRefused(noCatalog, "08001", "no database's catalog");
        new Disk().delete(disk.getPath("/db/tables/t-1"));
        assertRefused(disk, "XX001", "`t` is missing", "/db/tables/t-1");
    }

    @Test
    void aChangedCatalogFailsItsChecksum() throws IOException {
        killed();
        Path catalog = disk.getPath("/db/catalog.json");
        Files.writeString(catalog, Files.readString(catalog).replace("t-1", "t-3"));
        assertRefused(disk, "XX001", "/db/catalog.json", "checksum");
    }

    @Test
    void newerFormatsAreRefused() throws IOException {
        SimulatedDisk left = killed();
        byte[] log = Files.readAllBytes(left.getPath(LOG));
        log[11] = 2;
        Files.write(left.getPath(LOG), log);
        assertRefused(left, "08004", LOG, "format version 2");
        Files.writeString(disk.getPath("/db/catalog.json"), "{\"formatVersion\":2,\"other\":[]}");
        assertRefused(disk, "08004", "catalog.json", "format version 2");
    }
}
