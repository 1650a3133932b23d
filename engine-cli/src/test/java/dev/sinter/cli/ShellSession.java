package dev.sinter.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.session.SessionState;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jline.terminal.Size;
import org.jline.terminal.impl.LineDisciplineTerminal;
import org.jspecify.annotations.Nullable;

/** A shell on a terminal of streams, which a test types into and reads as a user would. */
final class ShellSession implements AutoCloseable {
    static final String CTRL_C = "\003";
    static final String CTRL_D = "\004";
    static final String UP = "\033OA";

    private static final int PATIENCE_SECONDS = 60;
    private static final String STARTS_READING = "\033[?2004h";
    private static final String ENDS_READING = "\033[?2004l";

    private final ByteArrayOutputStream output = new ByteArrayOutputStream();
    private final SessionState session = new SessionState(Map.of());
    private final LineDisciplineTerminal terminal;
    private final CompletableFuture<Void> ended;
    private int seen;

    ShellSession(int columns, @Nullable Path history) throws IOException {
        terminal = new LineDisciplineTerminal("test", "xterm", output, StandardCharsets.UTF_8);
        terminal.setSize(Size.of(columns, 40));
        Shell shell = new Shell(session, terminal, Format.TABLE, new Profile(session), history);
        ended = CompletableFuture.runAsync(
                () -> {
                    try {
                        shell.run("1.0");
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                },
                work -> new Thread(work).start());
        awaitPrompt();
    }

    ShellSession() throws IOException {
        this(80, null);
    }

    void type(String keys) throws IOException {
        terminal.processInputBytes(keys.getBytes(StandardCharsets.UTF_8));
    }

    /** Types and presses Enter, and gives what was printed between the input and the next prompt. */
    String enter(String keys) throws IOException {
        type(keys + "\r");
        return answer();
    }

    String answer() {
        await(ENDS_READING);
        return awaitPrompt();
    }

    /** Leaves, and gives the last words. */
    String leave(String keys) throws IOException {
        type(keys);
        await(ENDS_READING);
        ended.orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS).join();
        return plain(printed().substring(seen));
    }

    /** Waits for some output, and gives what came before it. */
    String await(String text) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
        while (printed().indexOf(text, seen) < 0) {
            assertThat(System.nanoTime() - deadline)
                    .as("waiting for %s in %s", text, printed())
                    .isNegative();
            LockSupport.parkNanos(2_000_000);
        }
        int at = printed().indexOf(text, seen);
        String before = printed().substring(seen, at);
        seen = at + text.length();
        return before;
    }

    String printed() {
        return output.toString(StandardCharsets.UTF_8);
    }

    private String awaitPrompt() {
        String before = await(STARTS_READING);
        await(Shell.PROMPT.strip());
        return plain(before);
    }

    /** Without the editor's own changes of mode, and the status lines that were erased. */
    private static String plain(String text) {
        return text.replaceAll("\033\\[\\?\\d+[hl]|\033[=>]", "")
                .replace("\r\n", "\n")
                .replaceAll("[^\n]*\r", "");
    }

    @Override
    public void close() throws IOException {
        session.close();
        terminal.close();
    }
}
