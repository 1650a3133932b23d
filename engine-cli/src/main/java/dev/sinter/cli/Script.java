package dev.sinter.cli;

import dev.sinter.SinterException;
import dev.sinter.command.Outcome;
import dev.sinter.context.Cancellation;
import dev.sinter.parser.ScriptStatements;
import dev.sinter.parser.Tokens;
import dev.sinter.result.RowCursor;
import dev.sinter.session.SessionState;
import dev.sinter.session.StartedStatement;
import dev.sinter.tree.Origin;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Statements separated by semicolons, which run in order until one fails. Each runs as soon as it has arrived. */
final class Script {
    private static final String BYTE_ORDER_MARK = "\uFEFF";
    private static final char UNDECODED = '\uFFFD';
    private static final String STANDARD_INPUT = "<stdin>";
    private static final int ERROR_WIDTH = 160;

    private final Reader source;
    private final @Nullable String fileName;
    private final char[] chunk = new char[1 << 16];

    /** The text that has not run yet, from the start of its first line. */
    private final StringBuilder pending = new StringBuilder();

    private int done;
    private int droppedLines;
    private boolean begun;

    /** A statement's failure, worded with its place in the whole script. */
    static final class Failure extends RuntimeException {
        private static final long serialVersionUID = 1;

        Failure(String message, SinterException cause) {
            super(message, cause);
        }
    }

    private Script(Reader source, @Nullable String fileName) {
        this.source = source;
        this.fileName = fileName;
    }

    static Script fromArgument(String sql) {
        checkDecoded(sql, "the text after -e");
        return new Script(new StringReader(sql), null);
    }

    /** In the C locale the JVM has already replaced every byte of an argument outside ASCII, which would change the answer. */
    static void checkDecoded(String argument, String what) {
        if (argument.indexOf(UNDECODED) >= 0 && !"UTF-8".equals(System.getProperty("sun.jnu.encoding"))) {
            throw new SinterException(
                    "22021", "The locale cannot represent " + what + ": set LC_ALL=C.UTF-8, or use -f");
        }
    }

    static Script fromStandardInput(InputStream in) {
        return new Script(new InputStreamReader(in, StandardCharsets.UTF_8.newDecoder()), STANDARD_INPUT);
    }

    static Script fromFile(String file) {
        try {
            return new Script(new StringReader(Files.readString(Path.of(file))), file);
        } catch (IOException | InvalidPathException e) {
            throw unreadable(file, e);
        }
    }

    private static SinterException unreadable(@Nullable String name, Exception cause) {
        if (cause instanceof CharacterCodingException) {
            return new SinterException("22021", name + " is not UTF-8 text", cause);
        }
        String why = cause instanceof NoSuchFileException
                ? "no such file"
                : cause instanceof AccessDeniedException ? "permission is denied" : cause.getMessage();
        return new SinterException("58030", "Cannot read " + name + ": " + why, cause);
    }

    /** Says whether it ran to its end, and not to an {@code exit}. */
    boolean run(SessionState session, Format format, Writer out) throws IOException {
        boolean more = true;
        while (more) {
            more = read();
            String text = pending.toString();
            int offset = done;
            String rest = text.substring(offset);
            List<Tokens.Token> tokens = Tokens.of(rest);
            int first = 0;
            while (first < tokens.size()) {
                int end = ScriptStatements.end(rest, tokens, first);
                if (end == tokens.size() && more) {
                    break;
                }
                if (end > first) {
                    Origin place = new Origin(
                            text,
                            offset + tokens.get(first).start(),
                            offset + tokens.get(end - 1).end());
                    if (!run(place, session, format, out)) {
                        return false;
                    }
                }
                done = offset + tokens.get(Math.min(end, tokens.size() - 1)).end();
                first = end + 1;
            }
            dropFinishedLines();
        }
        return true;
    }

    /** Waits for a semicolon or the end, and says whether more may follow. */
    private boolean read() {
        // Taking as much again as is pending keeps a huge statement from being scanned once for each chunk.
        long enough = 2L * pending.length();
        boolean semicolon = false;
        try {
            while (!semicolon || (pending.length() < enough && source.ready())) {
                int count = source.read(chunk);
                if (count < 0) {
                    return false;
                }
                String text = new String(chunk, 0, count);
                semicolon |= text.indexOf(';') >= 0;
                pending.append(text, !begun && text.startsWith(BYTE_ORDER_MARK) ? 1 : 0, count);
                begun = true;
            }
            return true;
        } catch (IOException e) {
            throw unreadable(fileName, e);
        }
    }

    private void dropFinishedLines() {
        int end = pending.lastIndexOf("\n", done - 1) + 1;
        for (int i = 0; i < end; i++) {
            droppedLines += pending.charAt(i) == '\n' ? 1 : 0;
        }
        pending.delete(0, end);
        done -= end;
    }

    /** Runs a statement, and says whether the script goes on. */
    private boolean run(Origin place, SessionState session, Format format, Writer out) throws IOException {
        String statement = place.sql().substring(place.start(), place.end());
        if (statement.equalsIgnoreCase("exit") || statement.equalsIgnoreCase("quit")) {
            return false;
        }
        try {
            Cancellation cancellation = new Cancellation();
            StartedStatement started = session.start(statement, cancellation);
            Outcome outcome = started.outcome();
            if (!outcome.plan().output().isEmpty()) {
                try (RowCursor rows = RowCursor.open(session, started, cancellation)) {
                    if (format == Format.TABLE && PlanText.isResultOf(outcome.plan())) {
                        PlanText.print(rows, out);
                    } else {
                        format.print(rows, out);
                    }
                }
                out.flush();
            }
            return true;
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
            throw placed(SinterException.from(e), statement, place);
        }
    }

    private Failure placed(SinterException failure, String statement, Origin whole) {
        String text = "\n".repeat(droppedLines) + whole.sql();
        int start = droppedLines + whole.start();
        Origin origin = failure.origin();
        // A place in other text, such as a view's, is shown as it is.
        boolean here = origin != null && origin.sql().equals(statement);
        Origin place = origin != null && here
                ? new Origin(text, start + origin.start(), start + origin.end())
                : new Origin(text, start, start);
        String message = ErrorText.of(failure, here ? place : origin, ERROR_WIDTH);
        return new Failure((fileName == null ? "" : fileName + ":" + place.line() + ": ") + message, failure);
    }
}
