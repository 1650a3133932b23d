package dev.sinter.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.Row;
import dev.sinter.Session;
import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.database.SimulatedFile.Crash;
import dev.sinter.session.OpenDatabases;
import dev.sinter.session.SessionState;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.logging.Logger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * Runs one workload on a simulated disk, and crashes or fails it at each step in turn. What the database then holds must
 * be what tables in memory hold after the acknowledged commits, with or without all of the one that was under way.
 */
class CrashTest {
    private static final String REOPEN = "reopen";

    /** Each element is at most one commit. */
    private static final List<String> WORKLOAD = List.of(
            REOPEN,
            "CREATE TABLE a (id INT PRIMARY KEY, v STRING)",
            "INSERT INTO a VALUES (1, 'one'), (2, 'two'), (3, 'three')",
            "BEGIN; CREATE SCHEMA s; CREATE TABLE s.b AS SELECT id FROM a; DELETE FROM a WHERE id = 1; COMMIT",
            "CHECKPOINT",
            "BEGIN; UPDATE a SET v = 'second' WHERE id = 2; INSERT INTO s.b VALUES (9); COMMIT",
            "CREATE VIEW v AS SELECT count(*) FROM a",
            "ALTER TABLE a ADD COLUMN n INT",
            "DROP TABLE s.b",
            REOPEN,
            "DELETE FROM a WHERE id = 3",
            "CHECKPOINT PURGE",
            "CREATE OR REPLACE TABLE a AS SELECT 7 AS id");

    /** What the database holds before each element, and after the last. */
    private static final List<String> EXPECTED = expected();

    private final Random random = new Random(20);

    private static List<String> expected() {
        List<String> states = new ArrayList<>();
        try (Session model = Session.create()) {
            states.add(contents(model));
            for (String element : WORKLOAD) {
                if (!element.equals(REOPEN)) {
                    run(model, element);
                }
                states.add(contents(model));
            }
        }
        return states;
    }

    private static void run(Session session, String statements) {
        for (String statement : statements.split("; ", -1)) {
            session.sql(statement);
        }
    }

    private static String contents(Session session) {
        StringBuilder all = new StringBuilder();
        for (String name : List.of("a", "s.b", "v")) {
            if (session.catalog().tableExists(name)) {
                all.append(name)
                        .append(session.table(name).collectAsList().stream()
                                .map(Row::toString)
                                .sorted()
                                .toList());
            }
        }
        return all.append(session.catalog().databaseExists("s")).toString();
    }

    private static Session open(SimulatedDisk disk) {
        return Session.builder()
                .config("threads", 1)
                .database(disk.getPath("/data/db"))
                .build();
    }

    /** Closes a session as if its process had died, which spares the time of a checkpoint. */
    private static void abandon(Session session, SimulatedDisk disk) {
        disk.step = what -> {
            throw new IOException("The process is gone");
        };
        session.close();
    }

    private static String recovered(SimulatedDisk disk) {
        Session session = open(disk);
        try {
            return contents(session);
        } finally {
            abandon(session, disk);
        }
    }

    /** A disk as a crash has left it, and what it may hold. */
    private record Remains(String when, SimulatedDisk disk, List<String> allowed) {}

    private static final Logger WARNINGS = Logger.getLogger("dev.sinter.database");

    @BeforeAll
    static void expectWarnings() {
        WARNINGS.setUseParentHandlers(false);
    }

    @AfterAll
    static void showWarnings() {
        WARNINGS.setUseParentHandlers(true);
    }

    /** What each kind of crash would leave before each step of the workload, and after each of its elements. */
    private List<Remains> crashes(Crash... kinds) {
        Map<String, Remains> distinct = new LinkedHashMap<>();
        SimulatedDisk disk = new SimulatedDisk();
        Session session = null;
        for (int i = 0; i < WORKLOAD.size(); i++) {
            String element = WORKLOAD.get(i);
            List<String> either = EXPECTED.subList(i, i + 2);
            disk.step = what -> note(element + ", before " + what, disk, either, kinds, distinct);
            if (!element.equals(REOPEN)) {
                run(session, element);
            } else {
                if (session != null) {
                    session.close();
                }
                session = open(disk);
            }
            note("after " + element, disk, List.of(EXPECTED.get(i + 1)), kinds, distinct);
        }
        abandon(session, disk);
        return List.copyOf(distinct.values());
    }

    private void note(String when, SimulatedDisk disk, List<String> allowed, Crash[] kinds, Map<String, Remains> all) {
        for (Crash kind : kinds) {
            SimulatedDisk left = disk.after(kind, random);
            all.putIfAbsent(left.root.fingerprint() + " " + allowed, new Remains(kind + " " + when, left, allowed));
        }
    }

    private static void check(Remains remains) {
        String found;
        try {
            found = recovered(remains.disk);
        } catch (SinterException e) {
            throw new AssertionError(remains.when, e);
        }
        assertThat(found).as(remains.when).isIn(remains.allowed);
    }

    @Test
    void aCrashAtAnyStepKeepsEachAcknowledgedCommitAndHalfOfNone() {
        List<Remains> crashes = crashes(Crash.values());
        assertThat(crashes).hasSizeGreaterThan(100);
        crashes.forEach(CrashTest::check);
    }

    /** A kill leaves things unforced, which recovery and the next checkpoint then build on. */
    @Test
    void aPowerCutDuringOrAfterRecoveryLosesNothing() {
        List<Remains> kills = crashes(Crash.KILL);
        Crash[] cuts = {Crash.POWER_CUT, Crash.TORN};
        for (int i = 0; i < kills.size(); i++) {
            Remains kill = kills.get(i);
            Map<String, Remains> later = new LinkedHashMap<>();
            if (i % 8 == 0) {
                kill.disk.step =
                        what -> note(kill.when + ", then before " + what, kill.disk, kill.allowed, cuts, later);
            }
            List<String> seen;
            try (Session session = open(kill.disk)) {
                seen = List.of(contents(session));
                kill.disk.step = what -> {};
            }
            note(kill.when + ", then after closing", kill.disk, seen, new Crash[] {Crash.POWER_CUT}, later);
            later.values().forEach(CrashTest::check);
        }
    }

    /** Each step fails once, or it and all later ones do until the element has ended. */
    @Test
    void aFailureAtAnyStepLeavesADatabaseThatGoesOn() {
        SimulatedDisk before = new SimulatedDisk();
        for (int i = 0; i < WORKLOAD.size(); i++) {
            int step = 0;
            while (failsAt(before.after(Crash.KILL, random), i, step, step % 2 == 0)
                    && (WORKLOAD.get(i).matches("reopen|CHECKPOINT.*")
                            || failsAt(before.after(Crash.KILL, random), i, step, step % 2 != 0))) {
                step++;
            }
            assertThat(step).as(WORKLOAD.get(i)).isPositive();
            Session session = open(before);
            if (WORKLOAD.get(i).equals(REOPEN)) {
                session.close();
            } else {
                run(session, WORKLOAD.get(i));
                SimulatedDisk after = before.after(Crash.KILL, random);
                abandon(session, before);
                before = after;
            }
        }
    }

    /** Says whether the element has that many steps. */
    private boolean failsAt(SimulatedDisk disk, int index, int failing, boolean lasting) {
        String element = WORKLOAD.get(index);
        Session session = element.equals(REOPEN) ? null : open(disk);
        List<String> steps = new ArrayList<>();
        disk.step = what -> {
            steps.add(what);
            if (steps.size() == failing + 1 || (lasting && steps.size() > failing)) {
                throw new IOException("Input/output error");
            }
        };
        String state = "";
        try {
            if (session == null) {
                open(disk).close();
            } else {
                run(session, element);
            }
        } catch (SinterException e) {
            state = e.sqlState();
            assertThat(state).as("%s: %s", element, e).isIn("58030", "40003");
        }
        disk.step = what -> {};
        boolean failed = steps.size() > failing;
        String when =
                element + (lasting ? ", failing from " : ", failing at ") + (failed ? steps.get(failing) : "no step");
        String expected = EXPECTED.get(state.isEmpty() ? index + 1 : index);
        List<String> allowed = state.equals("40003") ? EXPECTED.subList(index, index + 2) : List.of(expected);
        check(new Remains(when, disk.after(failing % 3 == 0 ? Crash.KILL : Crash.TORN, random), allowed));

        try (Session next = session == null ? open(disk) : session) {
            assertThat(contents(next)).as(when).isEqualTo(expected);
            if (!state.isEmpty() && session != null) {
                run(next, element);
            }
        }
        check(new Remains(
                when + ", then again", disk.after(Crash.POWER_CUT, random), List.of(EXPECTED.get(index + 1))));
        return failed;
    }

    /** Such a load is written to files of its own, which the log only names. */
    @Test
    void aLargeLoadIsThereWholeOrNotAtAll() {
        SimulatedDisk disk = new SimulatedDisk();
        Map<String, Remains> crashes = new LinkedHashMap<>();
        try (Session session = open(disk)) {
            run(session, "CREATE TABLE big (id BIGINT, v STRING); CREATE VIEW v AS SELECT count(*), max(id) FROM big");
            String before = contents(session);
            List<String> after = List.of("v[[40,39]]false");
            List<String> steps = new ArrayList<>();
            disk.step = what -> {
                steps.add(what);
                note("before " + what, disk, List.of(before, after.get(0)), Crash.values(), crashes);
            };
            session.sql("INSERT INTO big SELECT id, concat(id, repeat('x', 200000)) FROM range(40)");
            disk.step = what -> {};
            note("after the load", disk, after, Crash.values(), crashes);
            assertThat(steps).anyMatch(step -> step.endsWith(".parquet"));
        }
        crashes.values().forEach(CrashTest::check);
    }

    @Test
    void aBackupThatWasCutShortNeverPassesForAWholeOne() {
        SimulatedDisk disk = new SimulatedDisk();
        Map<String, Remains> crashes = new LinkedHashMap<>();
        try (Session session = Session.open(disk.getPath("/original"))) {
            run(session, "CREATE TABLE a AS SELECT 1 AS id; CHECKPOINT");
            disk.step = what -> note("before " + what, disk, List.of(), Crash.values(), crashes);
            SessionState state = OpenDatabases.open(disk.getPath("/original"), null, Map.of());
            state.database().backUp(disk.getPath("/data/db"), new Cancellation());
            state.close();
            disk.step = what -> {};
            assertThat(recovered(disk.after(Crash.POWER_CUT, random))).isEqualTo("a[[1]]false");
        }
        for (Remains crash : crashes.values()) {
            if (Files.exists(crash.disk.getPath("/data/db/catalog.json"))) {
                assertThat(recovered(crash.disk)).as(crash.when).isEqualTo("a[[1]]false");
            } else if (Files.exists(crash.disk.getPath("/data/db/tables"))) {
                assertThatThrownBy(() -> open(crash.disk), crash.when).hasMessageContaining("no database's catalog");
            }
        }
    }

    @Test
    void aFullDiskRefusesCommitsUntilThereIsRoom() {
        for (int room : new int[] {0, 3000, 20_000, 45_000}) {
            SimulatedDisk disk = new SimulatedDisk();
            long acknowledged = 0;
            try (Session session = open(disk)) {
                session.sql("CREATE TABLE a (id BIGINT, v STRING)");
                disk.capacity = disk.root.size() + room;
                try {
                    while (acknowledged < 10_000) {
                        session.sql("INSERT INTO a SELECT id, sha2(string(rand()), 512) FROM range(40)");
                        acknowledged += 40;
                    }
                } catch (SinterException e) {
                    assertThat(e.sqlState()).isEqualTo("53100");
                }
                assertThatThrownBy(() -> session.sql("CHECKPOINT")).hasMessageContaining("the disk is full");
                assertThat(session.table("a").count()).isEqualTo(acknowledged);
            }
            try (Session session = open(disk)) {
                assertThat(session.table("a").count())
                        .as("while it is still full")
                        .isEqualTo(acknowledged);
                disk.capacity = Long.MAX_VALUE;
                session.sql("INSERT INTO a VALUES (1, 'room')");
            }
            try (Session session = open(disk.after(Crash.POWER_CUT, random))) {
                assertThat(session.table("a").count()).isEqualTo(acknowledged + 1);
            }
        }
    }

    @Test
    void aCommitIsOneForce() {
        SimulatedDisk disk = new SimulatedDisk();
        try (Session session = open(disk)) {
            run(session, "CREATE TABLE a (id INT); CREATE TABLE b (id INT)");
            List<String> steps = new ArrayList<>();
            disk.step = steps::add;
            run(session, "BEGIN; INSERT INTO a VALUES (1); INSERT INTO b VALUES (2); COMMIT; SELECT * FROM a");
            assertThat(steps)
                    .allMatch(step -> step.endsWith(".log"))
                    .filteredOn(step -> step.startsWith("force"))
                    .hasSize(1);
        }
    }
}
