package dev.sinter.spark.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(300)
class WatchdogTest {
    @Test
    void closingEndsChildrenAndGrandchildrenAndDeletesTheFolder() throws IOException {
        List<ProcessHandle> started;
        Path folder;
        try (Watchdog watchdog = new Watchdog()) {
            folder = watchdog.folder();
            Files.writeString(Files.createDirectory(folder.resolve("logs")).resolve("log"), "text");
            Process child = watchdog.start(Family.member("child"));
            assertThat(child.inputReader().readLine()).isEqualTo("ready");
            started = List.of(child.toHandle(), child.children().findFirst().orElseThrow());
            assertThat(started).allMatch(Watchdog::isRunning);
        }
        assertThat(started).noneMatch(Watchdog::isRunning);
        assertThat(folder).doesNotExist();
    }

    @Test
    void soDoesKillingTheOwner() throws IOException {
        Process owner = Family.member("owner").start();
        Path folder;
        List<ProcessHandle> started;
        try {
            folder = Path.of(owner.inputReader().readLine());
            started = owner.descendants().toList();
            assertThat(folder).exists();
            assertThat(started).as("the watchdog, the child and the grandchild").hasSize(3);
        } finally {
            owner.destroyForcibly();
        }
        Await.until("the processes to end", () -> started.stream().noneMatch(Watchdog::isRunning));
        assertThat(folder).doesNotExist();
    }

    /** Each member starts the next, prints a line once that is done, and idles for longer than the test waits. */
    static final class Family {
        static ProcessBuilder member(String role) {
            String classPath = Jvm.locationOf(Family.class).toString();
            return Jvm.command(Jvm.CHEAP_FLAGS, classPath, Family.class.getName(), role)
                    .redirectError(Redirect.DISCARD);
        }

        public static void main(String[] arguments) throws Exception {
            if (arguments[0].equals("owner")) {
                try (Watchdog watchdog = new Watchdog()) {
                    watchdog.start(member("child")).inputReader().readLine();
                    announce(watchdog.folder().toString());
                }
                return;
            }
            if (arguments[0].equals("child")) {
                member("grandchild").start().inputReader().readLine();
            }
            announce("ready");
        }

        private static void announce(String line) throws InterruptedException {
            System.out.println(line);
            TimeUnit.MINUTES.sleep(10);
        }
    }
}
