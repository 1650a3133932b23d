package dev.sinter.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.cast.TypedLiterals;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.OrderingKey;
import dev.sinter.expression.SortOrder;
import dev.sinter.types.AtomicType;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Reads the little SQL that examples are written in: calls, literals, one operator, and the column {@code x}. */
final class ExampleReader {
    static final Attribute X = new Attribute("x", AtomicType.INT);

    private static final Pattern TOKEN =
            Pattern.compile("'[^']*'|-?[0-9][0-9.]*(?:[eE]-?[0-9]+)?[LD]?|\\w+|[<>=]+|\\S");

    private final Deque<String> tokens = new ArrayDeque<>();

    private ExampleReader(String sql) {
        TOKEN.matcher(sql).results().forEach(token -> tokens.add(token.group()));
    }

    static Expression read(String sql) {
        ExampleReader reader = new ExampleReader(sql);
        Expression expression = reader.expression();
        assertThat(reader.tokens).as("the rest of %s", sql).isEmpty();
        return expression;
    }

    private Expression expression() {
        Expression left = operand();
        boolean operator = !tokens.isEmpty() && FunctionRegistry.builtIn().contains(tokens.element());
        return operator ? Calls.call(tokens.remove(), left, operand()) : left;
    }

    private Expression operand() {
        String token = tokens.remove();
        if (token.startsWith("'")) {
            return Literal.of(unquote(token));
        }
        if (token.matches("-?[0-9].*")) {
            return number(token);
        }
        if (skip("(")) {
            List<Object> arguments = new ArrayList<>();
            while (!skip(")")) {
                arguments.add(expression());
                skip(",");
            }
            if (skip("WITHIN") && skip("GROUP") && skip("(") && skip("ORDER") && skip("BY")) {
                arguments.add(new OrderingKey(new SortOrder(expression(), true)));
                skip(")");
            }
            return Calls.call(token, arguments.toArray());
        }
        return switch (token.toUpperCase(Locale.ROOT)) {
            case "X" -> X;
            case "MONTH" -> Literal.of(token);
            case "NULL" -> Literal.nullOf(AtomicType.NULL);
            case "TRUE", "FALSE" -> Literal.of(Boolean.parseBoolean(token));
            case "DATE" -> TypedLiterals.date(unquote(tokens.remove()));
            case "TIMESTAMP" -> TypedLiterals.timestamp(unquote(tokens.remove()), ZoneOffset.UTC);
            case "INTERVAL" ->
                TypedLiterals.interval(unquote(tokens.remove()), tokens.remove(), skip("TO") ? tokens.remove() : null);
            default -> Calls.call(token, operand());
        };
    }

    private static Literal number(String token) {
        if (token.endsWith("L")) {
            return Literal.of(Long.parseLong(token.replace("L", "")));
        }
        if (token.matches(".*[eED].*")) {
            return Literal.of(Double.parseDouble(token));
        }
        if (token.contains(".")) {
            return Literal.of(new BigDecimal(token));
        }
        long value = Long.parseLong(token);
        return Literal.of(value, value == (int) value ? AtomicType.INT : AtomicType.LONG);
    }

    private boolean skip(String token) {
        boolean next = token.equalsIgnoreCase(tokens.peek());
        if (next) {
            tokens.remove();
        }
        return next;
    }

    private static String unquote(String token) {
        return token.replace("'", "");
    }
}
