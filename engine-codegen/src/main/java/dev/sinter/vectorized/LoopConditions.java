package dev.sinter.vectorized;

import dev.sinter.aggregate.Sums;
import dev.sinter.expression.And;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.In;
import dev.sinter.expression.IsNotNull;
import dev.sinter.expression.IsNull;
import dev.sinter.expression.Literal;
import dev.sinter.expression.Not;
import dev.sinter.expression.Or;
import dev.sinter.types.Layout;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.LiteralSet;
import dev.sinter.vector.Ordering;
import dev.sinter.vector.Value;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Binds conditions to loops. */
final class LoopConditions {
    private LoopConditions() {}

    /** Null for a condition that has no loop of its own. */
    static @Nullable Condition bind(Expression test, BatchInterpreter owner) {
        if (test instanceof And || test instanceof Or) {
            Condition[] operands = new Condition[test.children().size()];
            for (int i = 0; i < operands.length; i++) {
                operands[i] = owner.condition(test.child(i));
            }
            return test instanceof And ? new All(operands) : new Any(operands, owner);
        }
        if (!hasLoop(test)) {
            return null;
        }
        if (test instanceof Comparison comparison) {
            return comparison(comparison, owner);
        }
        if (test instanceof IsNull || test instanceof IsNotNull) {
            return new Nullness(new Operand(nullOf(test.child(0)), owner), test instanceof IsNull);
        }
        In in = (In) (test instanceof Not ? test.child(0) : test);
        return new Member(new Operand(in.value(), owner), Objects.requireNonNull(in.literals()), test instanceof In);
    }

    /** Whether a node is tested by a loop, whatever becomes of its operands. */
    static boolean hasLoop(Expression test) {
        if (test instanceof Comparison comparison) {
            return comparison.operator() != Comparison.Operator.NULL_SAFE_EQUAL
                    && isOperand(comparison.left())
                    && isOperand(comparison.right())
                    && !(comparison.left() instanceof Literal && comparison.right() instanceof Literal);
        }
        if (test instanceof IsNull || test instanceof IsNotNull) {
            return isOperand(nullOf(test.child(0))) && !(test.child(0) instanceof Literal);
        }
        if ((test instanceof Not ? test.child(0) : test) instanceof In in) {
            LiteralSet set = in.literals();
            Layout layout = in.value().type().layout();
            return set != null
                    && !set.hasNull()
                    && (layout.isInteger() || (layout == Layout.BYTES && in.value() instanceof Attribute));
        }
        return test instanceof And || test instanceof Or;
    }

    /** An operand that is NULL where a value is. */
    private static Expression nullOf(Expression value) {
        return WideColumn.hasLoop(value) && !(value instanceof Attribute) ? Sums.half(value, false) : value;
    }

    private static boolean isOperand(Expression value) {
        if (value instanceof Literal literal) {
            return !literal.isNull() && value.type().layout() != Layout.NESTED;
        }
        return WordColumn.holds(value.type().layout())
                || WideColumn.hasLoop(value)
                || (value instanceof Attribute && value.type().layout() != Layout.NESTED);
    }

    private static Condition comparison(Comparison comparison, BatchInterpreter owner) {
        boolean flips = comparison.left() instanceof Literal;
        Comparison.Operator operator = flips ? comparison.operator().flipped() : comparison.operator();
        Expression left = comparison.child(flips ? 1 : 0);
        Expression right = comparison.child(flips ? 0 : 1);
        Layout layout = left.type().layout();
        if (layout == Layout.WIDE) {
            return new WideComparison(left, operator, right, owner);
        }
        if (!WordColumn.holds(layout)) {
            return new VectorComparison(new Operand(left, owner), operator, new Operand(right, owner));
        }
        if (right instanceof Literal literal) {
            Value value = literal.value();
            return new Range(
                    ordered(left, owner), operator, layout.isInteger() ? value.low : Ordering.sortableBits(value.real));
        }
        return new WordComparison(ordered(left, owner), operator, ordered(right, owner));
    }

    private static WordColumn ordered(Expression value, BatchInterpreter owner) {
        WordColumn words = owner.words(value);
        return value.type().layout().isInteger() ? words : Computed.sortable(words);
    }

    /** A value of any layout: words, a column, or a constant as a vector of one row. */
    private static final class Operand {
        final BatchInterpreter owner;
        final @Nullable WordColumn words;
        private final @Nullable ColumnVector constant;
        private final int position;

        Operand(Expression value, BatchInterpreter owner) {
            this.owner = owner;
            words = WordColumn.holds(value.type().layout()) ? owner.words(value) : null;
            position = value instanceof Attribute column ? owner.positionOf(column) : -1;
            constant = value instanceof Literal ? ColumnVector.of(value.type(), 1) : null;
            if (constant != null) {
                constant.append(((Literal) value).value());
            }
        }

        ColumnVector vector() {
            return constant != null ? constant : owner.column(position);
        }

        boolean @Nullable [] nulls(int[] rows, int count) {
            owner.context.looped(count);
            if (words == null || position >= 0) {
                return vector().nulls;
            }
            words.evaluate(rows, count);
            return words.nulls;
        }
    }

    private static final class All extends Condition {
        private final Condition[] operands;

        All(Condition[] operands) {
            this.operands = operands;
        }

        @Override
        int test(int[] rows, int count, int[] out) {
            int kept = operands[0].select(rows, count, out);
            for (int i = 1; i < operands.length && kept > 0; i++) {
                kept = operands[i].select(out, kept, out);
            }
            return kept;
        }
    }

    /** Each operand sees only the rows that all before it have turned down. */
    private static final class Any extends Condition {
        private final Condition[] operands;
        private final StepContext context;
        private int[] open = {};
        private int[] passed = {};

        Any(Condition[] operands, BatchInterpreter owner) {
            this.operands = operands;
            this.context = owner.context;
        }

        @Override
        int test(int[] rows, int count, int[] out) {
            open = context.room(open, count);
            passed = context.room(passed, count);
            int left = all(rows, count, open);
            for (int i = 0; i < operands.length && left > 0; i++) {
                context.looped(4L * left);
                left = SelectionLoops.without(passed, operands[i].select(open, left, passed), open, left, open);
            }
            return SelectionLoops.without(open, left, rows, count, out);
        }
    }

    private static final class Nullness extends Condition {
        private final Operand operand;
        private final boolean wanted;

        Nullness(Operand operand, boolean wanted) {
            this.operand = operand;
            this.wanted = wanted;
        }

        @Override
        int test(int[] rows, int count, int[] out) {
            boolean[] nulls = operand.nulls(rows, count);
            if (nulls == null) {
                return wanted ? 0 : all(rows, count, out);
            }
            return SelectionLoops.whereFlag(nulls, wanted, rows, count, out);
        }
    }

    /** A comparison with a constant. */
    static final class Range extends Condition {
        private final WordColumn words;
        private final boolean empty;
        private final long low;
        private final long width;

        Range(WordColumn words, Comparison.Operator operator, long constant) {
            this.words = words;
            boolean below = operator.holds(-1);
            boolean above = operator.holds(1);
            int gap = operator.holds(0) ? 0 : 1;
            low = below && !above ? Long.MIN_VALUE : constant + gap;
            width = (above && !below ? Long.MAX_VALUE : constant - gap) - low;
            empty = gap == 1 && below != above && constant == (below ? Long.MIN_VALUE : Long.MAX_VALUE);
        }

        @Override
        int test(int[] rows, int count, int[] out) {
            words.evaluate(rows, count);
            words.owner.context.looped(count);
            int kept = empty ? 0 : SelectionLoops.within(words.values, low, width, rows, count, out);
            return present(words.nulls, out, kept, out);
        }
    }

    private static final class WordComparison extends Condition {
        private final WordColumn left;
        private final Comparison.Operator operator;
        private final WordColumn right;

        WordComparison(WordColumn left, Comparison.Operator operator, WordColumn right) {
            this.left = left;
            this.operator = operator;
            this.right = right;
        }

        @Override
        int test(int[] rows, int count, int[] out) {
            left.evaluate(rows, count);
            left.owner.context.looped(count);
            int known = present(left.nulls, rows, count, out);
            int[] from = left.nulls == null ? rows : out;
            right.evaluate(from, known);
            int kept;
            if (operator.holds(-1) == operator.holds(1)) {
                kept = SelectionLoops.differing(left.values, right.values, operator.holds(0) ? 1 : 0, from, known, out);
            } else {
                // a < b is not b <= a, and a > b is not a <= b.
                boolean swaps = operator.holds(1) == operator.holds(0);
                kept = SelectionLoops.atMost(
                        (swaps ? right : left).values,
                        (swaps ? left : right).values,
                        operator.holds(0) ? 0 : 1,
                        from,
                        known,
                        out);
            }
            return present(right.nulls, out, kept, out);
        }
    }

    private static final class VectorComparison extends Condition {
        private final Operand left;
        private final Comparison.Operator operator;
        private final Operand right;

        VectorComparison(Operand left, Comparison.Operator operator, Operand right) {
            this.left = left;
            this.operator = operator;
            this.right = right;
        }

        @Override
        int test(int[] rows, int count, int[] out) {
            ColumnVector a = left.vector();
            ColumnVector b = right.vector();
            int mask = right.position < 0 ? 0 : -1;
            left.owner.context.looped(4L * count);
            int kept = a instanceof BytesVector strings && operator.holds(-1) == operator.holds(1)
                    ? SelectionLoops.equal(strings, (BytesVector) b, mask, operator.holds(0), rows, count, out)
                    : SelectionLoops.compared(a, operator, b, mask, rows, count, out);
            return present(b.nulls, out, present(a.nulls, out, kept, out), out);
        }
    }

    private static final class Member extends Condition {
        private final Operand operand;
        private final LiteralSet set;
        private final boolean wanted;

        Member(Operand operand, LiteralSet set, boolean wanted) {
            this.operand = operand;
            this.set = set;
            this.wanted = wanted;
        }

        @Override
        int test(int[] rows, int count, int[] out) {
            WordColumn words = operand.words;
            operand.owner.context.looped(4L * count);
            if (words == null) {
                BytesVector strings = (BytesVector) operand.vector();
                return present(strings.nulls, out, SelectionLoops.members(strings, set, wanted, rows, count, out), out);
            }
            words.evaluate(rows, count);
            return present(words.nulls, out, SelectionLoops.members(words.values, set, wanted, rows, count, out), out);
        }
    }
}
