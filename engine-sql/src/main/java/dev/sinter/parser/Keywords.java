package dev.sinter.parser;

import dev.sinter.parser.grammar.SinterParser;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Tells keywords from other words. Each keyword token of the grammar is spelled as its name. */
final class Keywords {
    private static final Map<String, Integer> TYPES = new HashMap<>();

    static {
        for (int type = 1; isKeyword(type); type++) {
            TYPES.put(SinterParser.VOCABULARY.getSymbolicName(type), type);
        }
        TYPES.remove("TIME_UNIT");
        for (String unit :
                List.of("YEAR", "MONTH", "WEEK", "DAY", "HOUR", "MINUTE", "SECOND", "MILLISECOND", "MICROSECOND")) {
            TYPES.put(unit, SinterParser.TIME_UNIT);
            TYPES.put(unit.concat("S"), SinterParser.TIME_UNIT);
        }
        // Too fine for an interval, but a unit, so that the error is the interval's and not the syntax's.
        TYPES.put("NANOSECOND", SinterParser.TIME_UNIT);
        TYPES.put("NANOSECONDS", SinterParser.TIME_UNIT);
        for (String synonym : List.of("DATABASE", "NAMESPACE")) {
            TYPES.put(synonym, SinterParser.SCHEMA);
            TYPES.put(synonym.concat("S"), SinterParser.SCHEMAS);
        }
        TYPES.put("REGEXP", SinterParser.RLIKE);
        TYPES.put("SUBSTR", SinterParser.SUBSTRING);
        TYPES.put("VAR", SinterParser.VARIABLE);
        TYPES.put("TEMP", SinterParser.TEMPORARY);
    }

    private Keywords() {}

    static Set<String> all() {
        return Collections.unmodifiableSet(TYPES.keySet());
    }

    static boolean isKeyword(int type) {
        return type > 0 && type < SinterParser.STRING;
    }

    /** The token type of a word. */
    static int typeOf(String word) {
        return TYPES.getOrDefault(word.toUpperCase(Locale.ROOT), SinterParser.IDENTIFIER);
    }
}
