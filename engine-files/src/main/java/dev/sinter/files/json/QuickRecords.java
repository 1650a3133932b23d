package dev.sinter.files.json;

import static dev.sinter.serde.json.JsonScanner.DECLINED;

import dev.sinter.serde.csv.SwarSearch;
import dev.sinter.serde.json.JsonScanner;
import dev.sinter.serde.json.QuickDecoder;

/** Gives a {@link QuickDecoder} the records in a stream's window. A declined record stays unread. */
final class QuickRecords {
    /** So many records in a row may be declined before others are passed over without a try. */
    private static final int PATIENCE = 16;

    private static final int MOST_DOUBLINGS = 10;

    private final Utf8Stream input;
    private final QuickDecoder decoder;
    private final JsonScanner scanner;

    /** Whether a record must have a line to itself. */
    private final boolean byLines;

    /** The window is filled again when less is left, so that records seldom reach its end and have to be read twice. */
    private int margin;

    private int declined;
    private int pause;

    QuickRecords(Utf8Stream input, QuickDecoder decoder, boolean byLines) {
        this.input = input;
        this.decoder = decoder;
        this.byLines = byLines;
        scanner = decoder.scanner();
        scanner.bytes = input.bytes;
        margin = input.bytes.length / 32;
    }

    /** Whether the next record is worth a try. */
    boolean isDue() {
        return pause == 0 || --pause == 0;
    }

    /** Reads up to so many records that follow another, and says how many. It stops early where a poll has been run. */
    int read(boolean inArray, int most) {
        if (input.limit - input.position < margin) {
            input.more();
        }
        int count = readInWindow(inArray, most);
        if (count == 0) {
            int end = attemptAgain(inArray);
            if (end < 0) {
                return 0;
            }
            input.position = end;
            count = 1;
        }
        declined = 0;
        input.pollIfDue();
        return count;
    }

    private int readInWindow(boolean inArray, int most) {
        int stop = Math.min(input.position + Utf8Stream.BUFFER_BYTES, input.limit - (input.isComplete() ? 0 : margin));
        int polls = decoder.polls();
        int count = 0;
        for (int end; (end = attempt(inArray)) >= 0; ) {
            input.position = end;
            if (++count == most || end >= stop || decoder.polls() != polls) {
                break;
            }
        }
        return count;
    }

    private int attemptAgain(boolean inArray) {
        int before = input.limit - input.position;
        // With most of the window ahead, a record that did not end in it would hardly fit a full one.
        while (before < input.bytes.length / 4 * 3 && input.more()) {
            int end = attempt(inArray);
            if (end >= 0) {
                margin = Math.max(margin, Math.min(2 * (end - input.position), input.bytes.length / 2));
                return end;
            }
            before = input.limit - input.position;
        }
        if (++declined > PATIENCE) {
            pause = 1 << Math.min(MOST_DOUBLINGS, declined - PATIENCE);
        }
        return DECLINED;
    }

    private int attempt(boolean inArray) {
        int at = scanner.blank(input.position);
        if (inArray) {
            if (input.bytes[at] != ',') {
                return DECLINED;
            }
            at = scanner.blank(at + 1);
        }
        int end = decoder.append(at);
        if (byLines && end >= 0 && !isAloneInLine(at, end)) {
            decoder.undo();
            return DECLINED;
        }
        return end;
    }

    private boolean isAloneInLine(int start, int end) {
        int lineEnd = SwarSearch.find(input.bytes, start, input.limit, '\n', '\r');
        return lineEnd >= end && scanner.blank(end) >= lineEnd && (lineEnd < input.limit || input.isComplete());
    }
}
