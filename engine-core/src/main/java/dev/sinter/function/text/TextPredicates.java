package dev.sinter.function.text;

import dev.sinter.SinterException;
import dev.sinter.expression.Call;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.types.AtomicType;
import dev.sinter.vector.BytesPredicate;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.util.List;

/** Tests of strings. Against a literal each becomes {@link #matches}, whose predicate a scan can run by itself. */
public final class TextPredicates {
    public static final String NAMES = "like ilike startswith endswith contains";

    private TextPredicates() {}

    @SqlFunction(
            names = "like",
            takes = "string, string, string?",
            returns = "boolean",
            description = "Whether a string matches a pattern, in which % stands for any text and _ for one character."
                    + " The third argument is the escape character, by default a backslash.",
            example = "like('sinter', 's_n%') => true")
    public static Expression like(Arguments call) {
        return like(call, call.get(0), call.get(1));
    }

    @SqlFunction(
            names = "ilike",
            takes = "string, string, string?",
            returns = "boolean",
            description = "As like, with the string and the pattern in lower case.",
            example = "ilike('Sinter', 's_N%') => true")
    public static Expression likeIgnoringCase(Arguments call) {
        Expression pattern = LetterCase.lowered(call.get(1));
        return like(
                call,
                LetterCase.lowered(call.get(0)),
                call.get(1) instanceof Literal ? Interpreter.fold(pattern) : pattern);
    }

    private static Expression like(Arguments call, Expression text, Expression pattern) {
        String escape = TextMatch.DEFAULT_ESCAPE;
        if (call.size() > 2) {
            Literal given = call.get(2).foldable() ? call.constant(2) : null;
            escape = given == null || given.isNull() ? "" : given.value().string();
            if (escape.length() != 1) {
                throw new SinterException("42604", "The escape of a LIKE pattern must be one constant character");
            }
        }
        return new Call(new TextMatch(TextMatch.Kind.LIKE, escape), List.of(text, pattern), AtomicType.BOOLEAN);
    }

    @SqlFunction(
            names = "startswith",
            takes = "string|binary, string|binary",
            returns = "boolean",
            description = "Whether the first argument begins with the second.",
            example = "startswith('sinter', 'sin') => true")
    public static Expression startsWith(Arguments call) {
        return test(TextMatch.Kind.STARTSWITH, call);
    }

    @SqlFunction(
            names = "endswith",
            takes = "string|binary, string|binary",
            returns = "boolean",
            description = "Whether the first argument ends with the second.",
            example = "endswith('sinter', 'sin') => false")
    public static Expression endsWith(Arguments call) {
        return test(TextMatch.Kind.ENDSWITH, call);
    }

    @SqlFunction(
            names = "contains",
            takes = "string|binary, string|binary",
            returns = "boolean",
            description = "Whether the second argument occurs in the first.",
            example = "contains('sinter', 'int') => true")
    public static Expression contains(Arguments call) {
        return test(TextMatch.Kind.CONTAINS, call);
    }

    private static Expression test(TextMatch.Kind kind, Arguments call) {
        return new Call(new TextMatch(kind, TextMatch.DEFAULT_ESCAPE), call.list(), AtomicType.BOOLEAN);
    }

    @Scalar
    public static boolean matches(byte[] text, int offset, int length, BytesPredicate predicate) {
        return predicate.test(text, offset, length);
    }

    @Scalar(canFail = true, returnsNull = true, nulls = "present")
    public static boolean isLike(
            byte[] text,
            int offset,
            int length,
            byte[] pattern,
            int patternAt,
            int patternLength,
            LikeSyntax syntax,
            Value out) {
        syntax.check(pattern, patternAt, patternAt + patternLength);
        return syntax.matches(text, offset, offset + length, pattern, patternAt, patternAt + patternLength, out);
    }

    @Scalar
    public static boolean hasPrefix(byte[] text, int offset, int length, byte[] part, int partAt, int partLength) {
        return length >= partLength && ByteSearch.matchesAt(text, offset, part, partAt, partLength);
    }

    @Scalar
    public static boolean hasSuffix(byte[] text, int offset, int length, byte[] part, int partAt, int partLength) {
        return length >= partLength
                && ByteSearch.matchesAt(text, offset + length - partLength, part, partAt, partLength);
    }

    @Scalar
    public static boolean hasInfix(byte[] text, int offset, int length, byte[] part, int partAt, int partLength) {
        return ByteSearch.find(text, offset, offset + length, part, partAt, partLength) >= 0;
    }
}
