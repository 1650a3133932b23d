package dev.sinter.cast;

import dev.sinter.SinterException;
import dev.sinter.coercion.Coercion;
import dev.sinter.context.Dialect;
import dev.sinter.datetime.TimesOfDay;
import dev.sinter.datetime.Zone;
import dev.sinter.expression.CurrentTime;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Literal;
import dev.sinter.expression.operation.DateOperations;
import dev.sinter.expression.operation.Operation;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.TimeType;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The words epoch, now, today, yesterday and tomorrow, which name a date or a timestamp when they are constants. */
public final class SpecialDatetimes {
    private static final List<String> DAYS = List.of("yesterday", "today", "tomorrow");

    private SpecialDatetimes() {}

    public static boolean isSpecial(String text) {
        String word = firstWord(text);
        if (!word.equals("epoch") && !word.equals("now") && !DAYS.contains(word)) {
            return false;
        }
        String zone = text.trim().substring(word.length()).trim();
        return zone.isEmpty() || (!word.equals("now") && isZone(zone));
    }

    private static String firstWord(String text) {
        String trimmed = text.trim();
        int end = 0;
        while (end < trimmed.length() && Character.isLetter(trimmed.charAt(end))) {
            end++;
        }
        return trimmed.substring(0, end).toLowerCase(Locale.ROOT);
    }

    /** Spark lets a zone follow the word, and ignores it. */
    private static boolean isZone(String name) {
        try {
            Zone.named(name);
            return true;
        } catch (SinterException unknown) {
            return false;
        }
    }

    /** What a cast of such a word gives, or of a time to a timestamp, which is today's; null for any other cast. */
    public static @Nullable Expression cast(Expression value, DataType type, ZoneId zone) {
        if (value.type() instanceof TimeType && Coercion.isTimestamp(type)) {
            Expression today = new CurrentTime("current_date()", AtomicType.DATE, zone);
            String name = type == AtomicType.TIMESTAMP ? "make_timestamp" : "make_timestamp_ntz";
            Implementation method = Implementation.of(TimesOfDay.class, "onDate", Zone.of(type, zone));
            return Operation.call(name, Operation.Notation.CALL, method, type, today, value)
                    .writtenAs(name, List.of(today, value), Dialect.of(zone));
        }
        if (!(value instanceof Literal literal)
                || !Coercion.isDatetime(type)
                || literal.type() != AtomicType.STRING
                || literal.isNull()
                || !isSpecial(literal.value().string())) {
            return null;
        }
        String word = firstWord(literal.value().string());
        if (word.equals("epoch")) {
            return Literal.of(0, type);
        }
        if (word.equals("now")) {
            return new CurrentTime(word, type, zone);
        }
        Expression today = new CurrentTime("today", AtomicType.DATE, zone);
        int days = DAYS.indexOf(word) - 1;
        if (days == 0) {
            return Casts.to(today, type, zone);
        }
        Expression shifted = DateOperations.shift("date_add", today, 1, Literal.of(days));
        return Casts.to(shifted.writtenAs("date_add", List.of(today, Literal.of(days)), Dialect.of(zone)), type, zone);
    }
}
