package dev.sinter.function.text;

import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Literal;
import dev.sinter.expression.ScalarFunction;
import dev.sinter.types.DataType;
import dev.sinter.vector.BytesPredicate;
import dev.sinter.vector.Value;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A test of a string against a pattern or another string, which is prepared once if that is a literal. */
record TextMatch(Kind kind, String escape) implements ScalarFunction {
    static final String DEFAULT_ESCAPE = "\\";

    enum Kind {
        LIKE,
        STARTSWITH,
        ENDSWITH,
        CONTAINS
    }

    @Override
    public String name() {
        return kind.name().toLowerCase(Locale.ROOT);
    }

    @Override
    public Implementation implement(List<Expression> arguments, DataType result) {
        BytesPredicate prepared =
                arguments.get(1) instanceof Literal literal && !literal.isNull() ? prepare(literal.value()) : null;
        if (prepared != null) {
            return Implementation.of(TextPredicates.class, "matches", prepared);
        }
        return switch (kind) {
            case LIKE -> Implementation.of(TextPredicates.class, "isLike", new LikeSyntax(escape));
            case STARTSWITH -> Implementation.of(TextPredicates.class, "hasPrefix");
            case ENDSWITH -> Implementation.of(TextPredicates.class, "hasSuffix");
            case CONTAINS -> Implementation.of(TextPredicates.class, "hasInfix");
        };
    }

    /** A faulty pattern is left unprepared, so that it fails only if a row reaches it. */
    private @Nullable BytesPredicate prepare(Value constant) {
        if (kind == Kind.LIKE) {
            LikeSyntax syntax = new LikeSyntax(escape);
            int end = constant.offset + constant.length;
            return syntax.misplacedEscape(constant.bytes, constant.offset, end) < 0
                            && !LikeSyntax.isUnwieldy(constant.bytes, constant.offset, end)
                    ? syntax.prepare(constant.bytes, constant.offset, end)
                    : null;
        }
        Needle needle = new Needle(constant.bytes, constant.offset, constant.length);
        return kind == Kind.STARTSWITH
                ? new NeedlePatterns.Prefix(needle)
                : kind == Kind.ENDSWITH ? new NeedlePatterns.Suffix(needle) : new NeedlePatterns.Infix(needle);
    }

    @Override
    public String render(List<String> arguments) {
        if (kind != Kind.LIKE) {
            return ScalarFunction.super.render(arguments);
        }
        String clause = escape.equals(DEFAULT_ESCAPE) ? "" : " ESCAPE '" + escape + "'";
        return arguments.get(0) + " LIKE " + arguments.get(1) + clause;
    }

    // A record's own equals and hashCode are linked on first use, which takes milliseconds in a cold JVM.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TextMatch that && kind == that.kind && escape.equals(that.escape);
    }

    @Override
    public int hashCode() {
        return kind.name().hashCode();
    }
}
