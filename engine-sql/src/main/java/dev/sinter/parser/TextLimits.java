package dev.sinter.parser;

import dev.sinter.SinterException;

/** How long one statement may be. */
final class TextLimits {
    static final int MAX_CHARACTERS = 64 << 20;

    /** What a token takes with its parse tree and plan in a dense statement, such as a list of numbers. */
    static final int BYTES_PER_TOKEN = 400;

    /** A long string is held as a token, as its value and as UTF-8. */
    static final int BYTES_PER_CHARACTER = 4;

    /** One statement may take up to 40% of the heap. */
    static final int MAX_TOKENS = (int) Math.min(4_000_000, Runtime.getRuntime().maxMemory() / 5 * 2 / BYTES_PER_TOKEN);

    /** A statement of more characters than this counts against the memory budget for as long as it is held. */
    static final int UNCOUNTED_CHARACTERS = 1 << 14;

    /** Any thread has the stack to parse this many tokens, however they are nested. */
    static final int FEW_TOKENS = 250;

    /** And for this many, if they are nested no deeper than {@link #FLAT_NESTING}. */
    static final int FLAT_TOKENS = 1_500;

    static final int FLAT_NESTING = 32;

    private TextLimits() {}

    static String checkLength(String sql) {
        if (sql.length() > MAX_CHARACTERS) {
            throw new SinterException("54000", "The statement is longer than " + MAX_CHARACTERS + " characters");
        }
        return sql;
    }

    static void checkTokens(int count) {
        if (count > MAX_TOKENS) {
            throw new SinterException(
                    "54000", "The statement has more than " + MAX_TOKENS + " tokens, the limit in this JVM");
        }
    }
}
