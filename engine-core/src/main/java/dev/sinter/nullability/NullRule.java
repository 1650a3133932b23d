package dev.sinter.nullability;

import dev.sinter.SinterException;
import dev.sinter.vector.Scalar;
import java.util.ArrayList;
import java.util.List;

/** Evaluates what a function declares in {@link Scalar#nulls()} on the shapes of its arguments. */
final class NullRule {
    private final String text;
    private final List<Shape> arguments;
    private int at;

    private NullRule(String text, List<Shape> arguments) {
        this.text = text;
        this.arguments = arguments;
    }

    static Shape apply(String text, List<Shape> arguments) {
        NullRule rule = new NullRule(text, arguments);
        Shape result = rule.alternatives();
        if (rule.at < text.length()) {
            throw rule.malformed();
        }
        return result;
    }

    private Shape alternatives() {
        Shape all = term();
        while (true) {
            if (skip(" | ")) {
                all = all.or(term());
            } else if (skip(" & ")) {
                all = all.both(term());
            } else {
                return all;
            }
        }
    }

    private Shape term() {
        if (skip("present")) {
            return Shape.PRESENT;
        } else if (skip("null")) {
            return Shape.NULL;
        } else if (skip("any")) {
            return Shape.ANY.nullable(!skip("!"));
        } else if (skip("of(")) {
            List<Shape> parts = new ArrayList<>();
            do {
                parts.add(alternatives());
            } while (skip(", "));
            if (!skip(")")) {
                throw malformed();
            }
            return Shape.of(parts);
        } else if (!skip("$")) {
            throw malformed();
        }
        if (skip("coalesced")) {
            return arguments.stream().reduce(Shape.NULL, Shape::both);
        }
        Shape value = skip("all") ? every(0, 1) : skip("even") ? every(0, 2) : skip("odd") ? every(1, 2) : argument();
        while (true) {
            if (skip(".element")) {
                value = value.part(0);
            } else if (skip(".key")) {
                value = value.part(0).nullable(false);
            } else if (skip(".value")) {
                value = value.part(1);
            } else if (skip("?")) {
                return Shape.PRESENT.nullable(value.nullable());
            } else {
                return skip("!") ? value.nullable(false) : value;
            }
        }
    }

    private Shape every(int first, int step) {
        Shape all = Shape.PRESENT;
        for (int i = first; i < arguments.size(); i += step) {
            all = all.or(arguments.get(i));
        }
        return all;
    }

    private Shape argument() {
        int start = at;
        while (at < text.length() && Character.isDigit(text.charAt(at))) {
            at++;
        }
        if (at == start) {
            throw malformed();
        }
        return arguments.get(Integer.parseInt(text, start, at, 10));
    }

    private boolean skip(String word) {
        boolean found = text.startsWith(word, at);
        at += found ? word.length() : 0;
        return found;
    }

    private SinterException malformed() {
        return SinterException.internal("the rule for NULLs '" + text + "' is malformed at " + at);
    }
}
