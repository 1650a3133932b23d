package dev.sinter.planner;

import dev.sinter.expression.Call;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.In;
import dev.sinter.expression.IsNotNull;
import dev.sinter.expression.IsNull;
import dev.sinter.expression.Literal;
import dev.sinter.expression.ScalarFunction;
import dev.sinter.function.text.TextPredicates;
import dev.sinter.physical.DictionaryLookup;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Layout;
import dev.sinter.vector.BytesPredicate;
import dev.sinter.vector.Primitive;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import dev.sinter.vector.dictionary.Dictionary;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Expressions on a string column that has one dictionary for a whole snapshot. Such a column travels as its codes, so that
 * grouping, joining and sorting by it are done on small dense integers, and a test of it runs once for each entry.
 */
public final class CodedStrings {
    private record Decode(Dictionary dictionary) implements DictionaryLookup {
        @Override
        public String name() {
            return "decode";
        }

        @Override
        public Implementation implement(List<Expression> arguments, DataType result) {
            return Implementation.of(CodedStrings.class, "decode", dictionary);
        }
    }

    /** Gives an int from {@code min} to the dictionary's last code. */
    private record Recode(String name, Dictionary dictionary, int min) implements ScalarFunction {
        @Override
        public Implementation implement(List<Expression> arguments, DataType result) {
            Object prepared = min < 0 ? dictionary : dictionary.ranks();
            return Implementation.of(CodedStrings.class, name, prepared);
        }

        @Override
        public Domain bounds(List<Domain> arguments, DataType result) {
            return new Domain(min, dictionary.size() - 1, true);
        }
    }

    /** A test of a dictionary's entries that remembers its answers. Workers may race, since they find the same. */
    public static final class EntryPredicate implements ScalarFunction {
        private static final byte PASSES = 1;
        private static final byte FAILS = 2;

        private final Dictionary dictionary;
        private final BytesPredicate predicate;
        private final Expression original;
        private byte[] answers = {};

        private EntryPredicate(Dictionary dictionary, BytesPredicate predicate, Expression original) {
            this.dictionary = dictionary;
            this.predicate = predicate;
            this.original = original;
        }

        BytesPredicate predicate() {
            return predicate;
        }

        @Override
        public String name() {
            return "matches";
        }

        @Override
        public Implementation implement(List<Expression> arguments, DataType result) {
            return Implementation.of(CodedStrings.class, "matches", this);
        }

        @Override
        public String render(List<String> arguments) {
            return original.toString();
        }

        private boolean test(int code) {
            int start = dictionary.offsets[code];
            boolean passes = predicate.test(dictionary.data, start, dictionary.offsets[code + 1] - start);
            byte[] known = answers;
            if (known.length == 0) {
                known = new byte[dictionary.size()];
                answers = known;
            }
            known[code] = passes ? PASSES : FAILS;
            return passes;
        }
    }

    private CodedStrings() {}

    @Scalar(primitive = Primitive.DECODE)
    public static void decode(int code, Dictionary dictionary, Value out) {
        int start = dictionary.offsets[code];
        out.setBytes(dictionary.data, start, dictionary.offsets[code + 1] - start);
    }

    @Scalar
    public static int encode(byte[] bytes, int offset, int length, Dictionary dictionary) {
        return dictionary.find(bytes, offset, length);
    }

    @Scalar(primitive = Primitive.LOOK_UP)
    public static int rank(int code, int[] ranks) {
        return ranks[code];
    }

    @Scalar
    public static boolean matches(int code, EntryPredicate test) {
        byte[] answers = test.answers;
        return (code < answers.length && answers[code] != 0) ? answers[code] == EntryPredicate.PASSES : test.test(code);
    }

    /** The string that a code stands for. */
    static Expression decoded(Expression code, Dictionary dictionary, DataType type) {
        return new Call(new Decode(dictionary), List.of(code), type);
    }

    /** A string's code, which is -1 if the dictionary lacks it. */
    static Expression encoded(Expression string, Dictionary dictionary) {
        if (string instanceof Literal literal) {
            Value text = literal.value();
            return text.isNull
                    ? Literal.nullOf(AtomicType.INT)
                    : Literal.of(dictionary.find(text.bytes, text.offset, text.length));
        }
        return dictionaryOf(string) == dictionary
                ? string.child(0)
                : new Call(new Recode("encode", dictionary, -1), List.of(string), AtomicType.INT);
    }

    /** A CASE that chooses among constant strings, as a choice among their codes. Any other expression stays as it is. */
    static Expression ofChoice(Expression value) {
        if (!(value instanceof CaseWhen) || value.type() != AtomicType.STRING) {
            return value;
        }
        Dictionary.Interner strings = new Dictionary.Interner();
        List<Expression> parts = new ArrayList<>(value.children());
        boolean any = false;
        for (int i = 1; i <= parts.size(); i += 2) {
            int result = Math.min(i, parts.size() - 1);
            if (!(parts.get(result) instanceof Literal literal)) {
                return value;
            }
            Value text = literal.value();
            any |= !text.isNull;
            parts.set(
                    result,
                    text.isNull
                            ? Literal.nullOf(AtomicType.INT)
                            : Literal.of(strings.codeOf(text.bytes, text.offset, text.length)));
        }
        return any ? decoded(new CaseWhen(parts), strings.toDictionary(), value.type()) : value;
    }

    /** An int that sorts as the string of a code does. */
    static Expression ranked(Expression code, Dictionary dictionary) {
        return new Call(new Recode("rank", dictionary, 0), List.of(code), AtomicType.INT);
    }

    /** The dictionary, if an expression is the decoding of its child. */
    static @Nullable Dictionary dictionaryOf(Expression expression) {
        return expression instanceof Call call && call.function() instanceof Decode decode ? decode.dictionary() : null;
    }

    /** Rewrites one node whose children have been rewritten. */
    static Expression simplify(Expression node) {
        if (node instanceof Comparison comparison
                && comparison.left() instanceof Literal
                && dictionaryOf(comparison.right()) != null) {
            return simplify(new Comparison(comparison.operator().flipped(), comparison.right(), comparison.left()));
        }
        Dictionary dictionary = node.children().isEmpty() ? null : dictionaryOf(node.child(0));
        if (dictionary == null) {
            return node;
        }
        boolean onlyEquality = node instanceof IsNull
                || node instanceof IsNotNull
                || node instanceof In
                || (node instanceof Comparison comparison
                        && comparison.operator() == comparison.operator().flipped());
        for (Expression child : node.children()) {
            onlyEquality &= child instanceof Literal || dictionaryOf(child) == dictionary;
        }
        if (onlyEquality) {
            return node.mapChildren(child -> encoded(child, dictionary));
        }
        BytesPredicate predicate = predicateOf(node);
        return predicate == null
                ? node
                : new Call(
                        new EntryPredicate(dictionary, predicate, node),
                        node.child(0).children(),
                        AtomicType.BOOLEAN);
    }

    /** The test, if a node tests its first child, a string, against constants that are not NULL. */
    static @Nullable BytesPredicate predicateOf(Expression node) {
        if (ProvenRanges.calls(node, TextPredicates.class, "matches")) {
            return (BytesPredicate) ((Call) node).implementation().prepared().get(0);
        }
        if (node instanceof Comparison comparison
                && comparison.propagatesNull(0)
                && comparison.right() instanceof Literal literal
                && literal.type().layout() == Layout.BYTES
                && !literal.isNull()) {
            return new TextComparison(comparison.operator(), literal.value());
        }
        return null;
    }
}
