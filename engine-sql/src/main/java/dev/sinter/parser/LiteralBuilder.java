package dev.sinter.parser;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.UnresolvedCast;
import dev.sinter.cast.SpecialDatetimes;
import dev.sinter.cast.TypedLiterals;
import dev.sinter.coercion.Coercion;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.numeric.Numerals;
import dev.sinter.parser.grammar.SinterParser.IntervalContext;
import dev.sinter.parser.grammar.SinterParser.IntervalPartContext;
import dev.sinter.parser.grammar.SinterParser.NamedContext;
import dev.sinter.parser.grammar.SinterParser.NumberContext;
import dev.sinter.text.Names;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.ops.TypeOps;
import dev.sinter.vector.Value;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Builds numbers, intervals and typed literals. */
final class LiteralBuilder {
    private static final int SHOWN_DIGITS = 100;

    private final SqlText text;
    private final @Nullable ZoneId zone;

    /** Without a zone, a timestamp literal becomes a cast, which finds its zone when it is analyzed. */
    LiteralBuilder(SqlText text, @Nullable ZoneId zone) {
        this.text = text;
        this.zone = zone;
    }

    /** The sign belongs to the number, so that the least value of each type can be written. */
    Literal number(NumberContext context, boolean negative) {
        String written = context.start.getText().toUpperCase(Locale.ROOT);
        try {
            return number(negative ? "-".concat(written) : written);
        } catch (SinterException e) {
            throw e.at(text.origin(context));
        }
    }

    private static Literal number(String written) {
        if (written.endsWith("BD")) {
            return decimal(written.substring(0, written.length() - 2));
        }
        String digits = written.substring(0, written.length() - 1);
        return switch (written.charAt(written.length() - 1)) {
            case 'Y' -> integer(digits, AtomicType.BYTE, Byte.SIZE);
            case 'S' -> integer(digits, AtomicType.SHORT, Short.SIZE);
            case 'L' -> integer(digits, AtomicType.LONG, Long.SIZE);
            case 'F' -> floating(digits, Float.parseFloat(digits), AtomicType.FLOAT);
            case 'D' -> floating(digits, Double.parseDouble(digits), AtomicType.DOUBLE);
            default -> withoutSuffix(written);
        };
    }

    private static Literal withoutSuffix(String digits) {
        if (digits.indexOf('E') >= 0) {
            return floating(digits, Double.parseDouble(digits), AtomicType.DOUBLE);
        }
        if (digits.indexOf('.') < 0) {
            BigDecimal whole = Numerals.parse(digits);
            if (fits(whole, Long.SIZE)) {
                return Literal.of(whole.longValue(), fits(whole, Integer.SIZE) ? AtomicType.INT : AtomicType.LONG);
            }
        }
        return decimal(digits);
    }

    private static Literal integer(String digits, DataType type, int bits) {
        BigDecimal whole = Numerals.parse(digits);
        if (!fits(whole, bits)) {
            throw outOfRange(digits, type.sql());
        }
        return Literal.of(whole.longValue(), type);
    }

    private static boolean fits(BigDecimal whole, int bits) {
        return whole.unscaledValue().bitLength() < bits;
    }

    private static Literal floating(String digits, double value, DataType type) {
        if (Double.isInfinite(value)) {
            throw outOfRange(digits, type.sql());
        }
        return new Literal(new Value().setDouble(value), type);
    }

    private static Literal decimal(String digits) {
        try {
            return Literal.of(Numerals.parse(digits));
        } catch (NumberFormatException | SinterException e) {
            throw outOfRange(digits, "a decimal of " + DecimalType.MAX_PRECISION + " digits");
        }
    }

    private static SinterException outOfRange(String digits, String type) {
        String shown = digits.length() > SHOWN_DIGITS ? digits.substring(0, SHOWN_DIGITS) + "..." : digits;
        return new SinterException("22003", "The number " + shown + " does not fit " + type)
                .named("INVALID_NUMERIC_LITERAL_RANGE");
    }

    /** A type's name and a string, as in {@code DATE '2024-02-29'}. */
    Expression typed(NamedContext context) {
        String value = StringLiterals.read(context.STRING().getSymbol());
        String type = Identifiers.lowerCase(context.identifier());
        try {
            if (type.startsWith("timestamp") && value.matches("(?s).*\\.[0-9]{6}0*[1-9].*")) {
                throw SinterException.unsupported("a timestamp literal finer than a microsecond");
            }
            return type.equals("x") ? binary(value) : typed(type, value);
        } catch (SinterException e) {
            throw e.at(text.origin(context));
        }
    }

    private Expression typed(String name, String value) {
        DataType type = TypeOps.named(name);
        if (type != null) {
            if ((type == AtomicType.TIMESTAMP && zone == null)
                    || (Coercion.isDatetime(type) && SpecialDatetimes.isSpecial(value))) {
                return new UnresolvedCast(Literal.of(value), type);
            }
            Literal literal = TypedLiterals.of(type, value, zone == null ? ZoneOffset.UTC : zone);
            if (literal != null) {
                return literal;
            }
        }
        throw new SinterException(
                        "42601",
                        "Syntax error: a string may follow X, INTERVAL or the name of a type of dates or times, but not "
                                + Names.quote(name))
                .named("UNSUPPORTED_TYPED_LITERAL");
    }

    private static Literal binary(String hex) {
        String even = hex.length() % 2 == 0 ? hex : "0" + hex;
        byte[] bytes = new byte[even.length() / 2];
        for (int i = 0; i < bytes.length; i++) {
            long value = StringLiterals.number(even, 2 * i, 2, 16);
            if (value < 0) {
                throw new SinterException("42604", "A binary literal takes only hexadecimal digits")
                        .named("INVALID_TYPED_LITERAL");
            }
            bytes[i] = (byte) value;
        }
        return new Literal(new Value().setBytes(bytes, 0, bytes.length), AtomicType.BINARY);
    }

    Literal interval(IntervalContext context) {
        try {
            if (context.STRING() != null) {
                return TypedLiterals.interval(
                        StringLiterals.read(context.STRING().getSymbol()));
            }
            List<String> amounts = new ArrayList<>();
            List<String> units = new ArrayList<>();
            for (IntervalPartContext part : context.intervalPart()) {
                amounts.add(amount(part));
                units.add(unit(part.TIME_UNIT()));
            }
            if (context.TO() == null) {
                return TypedLiterals.interval(amounts, units);
            }
            if (amounts.size() > 1 || context.intervalPart(0).STRING() == null) {
                throw new SinterException("42601", "Syntax error: an interval with TO takes one string as its value")
                        .named("PARSE_SYNTAX_ERROR");
            }
            return TypedLiterals.interval(amounts.get(0), units.get(0), unit(context.TIME_UNIT()));
        } catch (SinterException e) {
            throw e.at(text.origin(context));
        }
    }

    private static String amount(IntervalPartContext part) {
        String amount = part.STRING() == null
                ? part.amount.getText()
                : StringLiterals.read(part.amount).strip();
        if (part.HYPHEN() == null) {
            return amount;
        }
        return amount.startsWith("-") ? amount.substring(1) : "-" + amount.substring(amount.startsWith("+") ? 1 : 0);
    }

    /** A unit of time in the singular and in lower case. */
    static String unit(TerminalNode token) {
        String unit = token.getText().toLowerCase(Locale.ROOT);
        return unit.endsWith("s") ? unit.substring(0, unit.length() - 1) : unit;
    }
}
