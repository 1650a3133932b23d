package dev.sinter.cli;

import org.jline.reader.EOFError;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;

/** Tells the line editor whether Enter ends the input, and which word Tab completes. */
final class PromptParser implements Parser {
    @Override
    public ParsedLine parse(String line, int cursor, ParseContext context) {
        if (context == ParseContext.ACCEPT_LINE && !Input.of(line).finished()) {
            throw new EOFError(-1, -1, "The statement lacks its semicolon");
        }
        return context == ParseContext.COMPLETE ? TypedWord.at(line, cursor) : TypedWord.at("", 0);
    }

    @Override
    public boolean isEscapeChar(char character) {
        return false;
    }
}
