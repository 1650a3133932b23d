package dev.sinter.cli;

import dev.sinter.SinterException;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.command.Outcome;
import dev.sinter.context.Cancellation;
import dev.sinter.result.RowCursor;
import dev.sinter.result.TerminalText;
import dev.sinter.session.SessionState;
import dev.sinter.session.StartedStatement;
import dev.sinter.table.StoredSize;
import java.io.IOError;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jspecify.annotations.Nullable;

/** Reads statements from a terminal and shows their results, until the user leaves. */
final class Shell {
    static final String PROMPT = "sinter> ";

    private static final String HELP = """
            A statement runs when it ends with a semicolon. Try SHOW TABLES; DESCRIBE name;
            SHOW FUNCTIONS; EXPLAIN ANALYZE query; or SELECT * FROM 'data.csv';

              .rows N|all             Show at most N rows of a result
              .width N|all|auto       Cut tables to N cells, or to the terminal's width
              .format table|csv|json  Choose how results are printed
              .profile FILE           Write the last query's profile as a web page
              help                    Show this
              exit, quit, Ctrl-D      Leave

              Tab                     Complete a table, column, function or keyword
              Up, Down, Ctrl-R        Recall or search earlier statements
              Ctrl-C                  Cancel the query, or clear the line""";

    private final SessionState session;
    private final Terminal terminal;
    private final Screen screen;
    private final Display display;
    private final Profile profile;
    private final LineReader reader;
    private final ProgressBar progress;
    private volatile Cancellation running = new Cancellation();
    private volatile boolean interrupted;
    private boolean leaving;

    Shell(SessionState session, Terminal terminal, Format format, Profile profile, @Nullable Path history) {
        this.session = session;
        this.terminal = terminal;
        this.profile = profile;
        screen = new Screen(terminal);
        display = new Display(screen, format);
        progress = new ProgressBar(screen);
        LineReaderBuilder editor = LineReaderBuilder.builder()
                .terminal(terminal)
                .appName("sinter")
                .parser(new PromptParser())
                .completer(
                        (unused, line, found) -> found.addAll(new Completion(session, (TypedWord) line).candidates()))
                .history(new PrivateHistory())
                .variable(LineReader.SECONDARY_PROMPT_PATTERN, "   ...> ")
                // Otherwise ! recalls history, and backslashes vanish.
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                .option(LineReader.Option.HISTORY_IGNORE_SPACE, false)
                .option(LineReader.Option.CASE_INSENSITIVE, true)
                .option(LineReader.Option.CASE_INSENSITIVE_SEARCH, true)
                .option(LineReader.Option.INSERT_TAB, true);
        if (history != null && PrivateHistory.prepare(history)) {
            editor.variable(LineReader.HISTORY_FILE, history);
        }
        reader = editor.build();
    }

    static void runOnSystemTerminal(SessionState session, Format format, Profile profile, String version)
            throws IOException {
        try (SystemTerminal system = new SystemTerminal()) {
            new Shell(session, system.open(), format, profile, PrivateHistory.locate(System.getenv())).run(version);
        }
    }

    void run(String version) throws IOException {
        // While it reads a line, the editor puts its own handler in this one's place.
        terminal.handle(Terminal.Signal.INT, signal -> interrupt());
        session.monitor().addListener(progress);
        // Any query may turn out to be the one that .profile is asked for.
        session.recordOptimizerSteps();
        profile.start();
        try (progress) {
            screen.say("Sinter " + version + ". End a statement with a semicolon, or type help.");
            while (!leaving) {
                perform(read());
            }
        }
        nameLostTables();
    }

    private void interrupt() {
        interrupted = true;
        running.cancel();
    }

    private String read() throws IOException {
        try {
            return reader.readLine(PROMPT);
        } catch (UserInterruptException e) {
            return "";
        } catch (EndOfFileException e) {
            return "exit";
        } catch (IOError e) {
            throw new IOException("The terminal is gone", e);
        }
    }

    /** A failure or Ctrl-C skips the rest, which may rest on what was not done. */
    private void perform(String typed) throws IOException {
        interrupted = false;
        // The editor's handler of Ctrl-C interrupts this thread, perhaps just after the line was accepted.
        Thread.interrupted();
        List<Input.Part> parts = Input.of(typed).parts();
        int width = screen.width();
        for (int i = 0; i < parts.size() && !leaving; i++) {
            try {
                if (parts.get(i).isCommand()) {
                    command(parts.get(i).text());
                } else {
                    statement(parts.get(i).text(), width);
                }
            } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
                SinterException failure = SinterException.from(e);
                screen.say("Error: " + ErrorText.of(failure, failure.origin(), width));
                if (i + 1 < parts.size()) {
                    screen.say("Skipped " + Display.count(parts.size() - i - 1, "more statement"));
                }
                return;
            }
        }
    }

    private void command(String text) {
        String[] words = text.split("\\s+", 2);
        String argument = words.length > 1 ? words[1] : "";
        switch (words[0].toLowerCase(Locale.ROOT).replaceFirst("^[.\\\\]", "")) {
            case "help", "h", "?" -> screen.say(HELP);
            case "exit", "quit", "q" -> leaving = true;
            case "rows" -> display.setRows(argument);
            case "width" -> display.setWidth(argument);
            case "format" -> display.setFormat(argument);
            case "profile" -> {
                profile.write(Profile.target(argument));
                screen.say("Wrote " + argument);
            }
            default -> throw new SinterException("42601", "Unknown command " + words[0] + "; help lists the commands");
        }
    }

    private void statement(String sql, int width) throws IOException {
        Cancellation cancellation = new Cancellation();
        running = cancellation;
        if (interrupted) {
            cancellation.cancel();
            cancellation.check();
        }
        long start = System.nanoTime();
        Display.Shown shown = null;
        Outcome outcome;
        progress.start(width);
        try {
            StartedStatement started = session.start(sql, cancellation);
            outcome = started.outcome();
            if (!outcome.plan().output().isEmpty()) {
                try (RowCursor rows = RowCursor.open(session, started, cancellation)) {
                    shown = display.show(outcome.plan(), rows, width);
                }
            }
        } finally {
            progress.stop();
        }
        String summary = outcome.affectedRows() > 0 ? "OK, " + Display.count(outcome.affectedRows(), "row") : "OK";
        if (shown != null) {
            shown.notes().forEach(screen::say);
            summary = Display.count(shown.rows(), "row");
        }
        screen.say(String.format(Locale.ROOT, "%s (%.3f s)", summary, (System.nanoTime() - start) / 1e9));
    }

    private void nameLostTables() {
        StringJoiner lost = new StringJoiner("\n");
        for (CatalogEntry entry : session.catalog().entries()) {
            StoredSize stored = entry.ownRows();
            if (stored != null && (entry.temporary() || session.database() == null)) {
                lost.add("  " + TerminalText.escape(entry.id().toString().replace("`", "")) + " ("
                        + Display.count(stored.rows(), "row") + ")");
            }
        }
        if (lost.length() > 0) {
            screen.say("These tables were only in memory, and end with this session:\n" + lost);
            screen.say("To keep a table next time: COPY name TO 'name.parquet'; or open a folder: sinter FOLDER");
        }
    }
}
