package dev.sinter.files.csv;

import dev.sinter.serde.csv.SwarSearch;

/**
 * Follows a file's quoting without splitting its fields, to tell the line breaks that end records from those inside
 * quotes. It agrees with {@link Tokenizer} on all text that the tokenizer accepts.
 */
final class QuoteTracker {
    /** Where in a record a position lies. */
    enum State {
        RECORD_START,
        FIELD_START,
        UNQUOTED,
        QUOTED,
        AFTER_ESCAPE,
        AFTER_QUOTE,
        COMMENT
    }

    private final CsvDialect dialect;

    /** Whether a record may go on after a line break. */
    final boolean multiLine;

    QuoteTracker(CsvDialect dialect, boolean multiLine) {
        this.multiLine = multiLine;
        this.dialect = dialect;
    }

    /** The state after one more byte. */
    State step(State state, byte next) {
        if (!multiLine && CsvDialect.isLineBreak(next)) {
            return State.RECORD_START;
        }
        return switch (state) {
            case RECORD_START -> next == dialect.comment() ? State.COMMENT : step(State.FIELD_START, next);
            case FIELD_START ->
                dialect.trimsLeading() && dialect.isPadding(next)
                        ? state
                        : next == dialect.quote() ? State.QUOTED : outsideQuotes(next);
            case AFTER_QUOTE ->
                next != dialect.quote()
                        ? outsideQuotes(next)
                        : dialect.quoting().doubled() ? State.QUOTED : state;
            case UNQUOTED -> outsideQuotes(next);
            case QUOTED ->
                next == dialect.quote() ? State.AFTER_QUOTE : next == dialect.escape() ? State.AFTER_ESCAPE : state;
            case AFTER_ESCAPE -> State.QUOTED;
            case COMMENT -> CsvDialect.isLineBreak(next) ? State.RECORD_START : state;
        };
    }

    /** The state after a stretch of bytes. It leaps from one mark that matters to the next. */
    State advance(State initial, byte[] data, int from, int to) {
        if (!multiLine && from < to) {
            // Every line is a record, so it only matters whether one has just ended.
            return CsvDialect.isLineBreak(data[to - 1]) ? State.RECORD_START : State.UNQUOTED;
        }
        State state = initial;
        int at = from;
        while (at < to) {
            if (state == State.QUOTED) {
                at = SwarSearch.find(data, at, to, dialect.quote(), dialect.escape());
            } else if (state == State.UNQUOTED) {
                int mark = SwarSearch.find(data, at, to, dialect.quote(), dialect.comment());
                int last = mark - 1;
                while (last >= at && dialect.trimsLeading() && dialect.isPadding(data[last])) {
                    last--;
                }
                state = last >= at ? outsideQuotes(data[last]) : state;
                state = state == State.RECORD_START && last < mark - 1 ? State.FIELD_START : state;
                at = mark;
            }
            if (at < to) {
                state = step(state, data[at++]);
            }
        }
        return state;
    }

    private State outsideQuotes(byte next) {
        if (next == dialect.separator()) {
            return State.FIELD_START;
        }
        return CsvDialect.isLineBreak(next) ? State.RECORD_START : State.UNQUOTED;
    }
}
