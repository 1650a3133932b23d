package dev.sinter.parser;

import dev.sinter.SinterException;

/** How long one statement may be. */
final class TextLimits {
    static final int MAX_CHARACTERS = 64 << 20;

    /** With its parse tree and plan, a token takes up to half of this in a dense statement, such as a list of numbers. */
    private static final int HEAP_BYTES_PER_TOKEN = 400;

    static final int MAX_TOKENS = (int) Math.min(4_000_000, Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_TOKEN);

    /** Any thread has the stack to parse this many tokens, however they are nested. */
    static final int FEW_TOKENS = 250;

    private TextLimits() {}

    static String checkLength(String sql) {
        if (sql.length() > MAX_CHARACTERS) {
            throw new SinterException("54000", "The statement is longer than " + MAX_CHARACTERS + " characters");
        }
        return sql;
    }

    static void checkTokens(int count, int limit) {
        if (count > limit) {
            throw new SinterException(
                    "54000", "The statement has more than " + limit + " tokens, the limit in this JVM");
        }
    }
}
