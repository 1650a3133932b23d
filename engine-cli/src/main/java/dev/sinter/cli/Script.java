package dev.sinter.cli;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.parser.SqlParser;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.result.RowCursor;
import dev.sinter.result.TerminalText;
import dev.sinter.session.SessionState;
import dev.sinter.tree.Origin;
import dev.sinter.types.AtomicType;
import dev.sinter.types.Field;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Statements separated by semicolons, which run in order until one fails. */
final class Script {
    private static final String BYTE_ORDER_MARK = "\uFEFF";
    private static final char UNDECODED = '\uFFFD';

    private final String text;
    private final @Nullable String fileName;

    /** A statement's failure, worded with its place in the whole script. */
    static final class Failure extends RuntimeException {
        private static final long serialVersionUID = 1;

        Failure(String message, SinterException cause) {
            super(message, cause);
        }
    }

    private Script(String text, @Nullable String fileName) {
        this.text = text;
        this.fileName = fileName;
    }

    static Script fromArgument(String sql) {
        // In the C locale the JVM has already replaced every byte outside ASCII, which would change the answer.
        if (sql.indexOf(UNDECODED) >= 0 && !"UTF-8".equals(System.getProperty("sun.jnu.encoding"))) {
            throw new SinterException(
                    "22021", "The locale cannot represent the text after -e: set LC_ALL=C.UTF-8, or use -f");
        }
        return new Script(sql, null);
    }

    static Script fromFile(String file, InputStream standardInput) {
        String name = file.equals("-") ? "<stdin>" : file;
        try {
            byte[] bytes = file.equals("-") ? standardInput.readAllBytes() : Files.readAllBytes(Path.of(file));
            String text = StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
            return new Script(text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text, name);
        } catch (CharacterCodingException e) {
            throw new SinterException("22021", name + " is not UTF-8 text", e);
        } catch (NoSuchFileException e) {
            throw new SinterException("58030", "Cannot read " + name + ": no such file", e);
        } catch (AccessDeniedException e) {
            throw new SinterException("58030", "Cannot read " + name + ": permission is denied", e);
        } catch (IOException | InvalidPathException e) {
            throw new SinterException("58030", "Cannot read " + name + ": " + e.getMessage(), e);
        }
    }

    void run(SessionState session, Format format, Writer out) throws IOException {
        for (Origin place : SqlParser.locateStatements(text)) {
            String statement = text.substring(place.start(), place.end());
            try {
                Cancellation cancellation = new Cancellation();
                LogicalPlan plan = session.parseAndRun(statement, cancellation);
                if (!plan.output().isEmpty()) {
                    try (RowCursor rows = RowCursor.open(session, plan, cancellation)) {
                        print(plan, rows, format, out);
                    }
                    out.flush();
                }
            } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
                throw placed(SinterException.from(e), statement, place.start());
            }
        }
    }

    private static void print(LogicalPlan plan, RowCursor rows, Format format, Writer out) throws IOException {
        boolean explained = plan instanceof LocalRelation
                && rows.schema().fields().equals(List.of(new Field("plan", AtomicType.STRING)));
        if (explained && format == Format.TABLE) {
            while (rows.next()) {
                out.write(TerminalText.escapeLines(String.valueOf(rows.text(0)).stripTrailing()) + "\n");
            }
        } else {
            format.print(rows, out);
        }
    }

    private Failure placed(SinterException failure, String statement, int start) {
        Origin origin = failure.origin();
        // A place in other text, such as a view's, is shown as it is.
        boolean here = origin != null && origin.sql().equals(statement);
        Origin place = origin != null && here
                ? new Origin(text, start + origin.start(), start + origin.end())
                : new Origin(text, start, start);
        SinterException shown = here ? new SinterException(failure.sqlState(), failure.reason()).at(place) : failure;
        return new Failure(
                (fileName == null ? "" : fileName + ":" + place.line() + ": ") + shown.getMessage(), failure);
    }
}
