package dev.sinter.parser;

import dev.sinter.parser.grammar.SinterLexer;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Tells keywords from other words. Each keyword token of the grammar is spelled as its name. */
final class Keywords {
    private static final Map<String, Integer> TYPES = new HashMap<>();

    static {
        for (int type = 1; isKeyword(type); type++) {
            TYPES.put(SinterLexer.VOCABULARY.getSymbolicName(type), type);
        }
        TYPES.remove("TIME_UNIT");
        for (String unit :
                List.of("YEAR", "MONTH", "WEEK", "DAY", "HOUR", "MINUTE", "SECOND", "MILLISECOND", "MICROSECOND")) {
            TYPES.put(unit, SinterLexer.TIME_UNIT);
            TYPES.put(unit.concat("S"), SinterLexer.TIME_UNIT);
        }
        // Too fine for an interval, but a unit, so that the error is the interval's and not the syntax's.
        TYPES.put("NANOSECOND", SinterLexer.TIME_UNIT);
        TYPES.put("NANOSECONDS", SinterLexer.TIME_UNIT);
        TYPES.put("REGEXP", SinterLexer.RLIKE);
        TYPES.put("SUBSTR", SinterLexer.SUBSTRING);
        TYPES.put("TEMP", SinterLexer.TEMPORARY);
    }

    private Keywords() {}

    static boolean isKeyword(int type) {
        return type > 0 && type < SinterLexer.LEFT_PARENTHESIS;
    }

    /** The token type of a word. */
    static int typeOf(String word) {
        return TYPES.getOrDefault(word.toUpperCase(Locale.ROOT), SinterLexer.IDENTIFIER);
    }
}
