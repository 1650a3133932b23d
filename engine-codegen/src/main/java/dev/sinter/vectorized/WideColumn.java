package dev.sinter.vectorized;

import dev.sinter.aggregate.Sums;
import dev.sinter.coercion.Coercion;
import dev.sinter.expression.Arithmetic;
import dev.sinter.expression.ArithmeticRules;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Cast;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Invocation;
import dev.sinter.expression.Literal;
import dev.sinter.numeric.Decimals;
import dev.sinter.numeric.Scaling;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Layout;
import dev.sinter.vector.Primitive;
import dev.sinter.vector.Value;
import dev.sinter.vector.WideVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The two words of a wide decimal, of which {@link #values} are the lower. Most such values are far smaller than their type
 * allows: a product of two {@code decimal(15,2)} may have 31 digits, and seldom has 18. So a batch whose operands show that
 * every result fits a long is computed in longs, and only any other is interpreted.
 */
final class WideColumn extends WordColumn {
    /** An integer or a decimal of any width, which is to be multiplied by a factor. */
    private static final class Operand {
        final WordColumn lows;
        final @Nullable WordColumn highs;
        final long factor;

        Operand(Expression value, long factor, BatchInterpreter owner) {
            boolean wide = value.type().layout() == Layout.WIDE;
            lows = owner.words(wide ? Sums.half(value, false) : value);
            highs = wide ? owner.words(Sums.half(value, true)) : null;
            this.factor = factor;
        }

        /** Evaluates some rows, and returns a number of bits that hold each product beside its sign. */
        int bits(int[] rows, int count, int size) {
            lows.evaluate(rows, count);
            if (highs != null) {
                highs.evaluate(rows, count);
                if (!WordLoops.areSigns(highs.values, lows.values, size)) {
                    return Long.SIZE;
                }
            }
            return WordLoops.bits(lows.values, size) + Long.SIZE - Long.numberOfLeadingZeros(Math.abs(factor) - 1);
        }
    }

    private long[] highs = {};

    private final Expression expression;
    private final @Nullable Operand left;
    private final @Nullable Operand right;
    private final boolean multiplies;

    /** For a total, its two upper words. */
    private final WordColumn[] above;

    private @Nullable InterpretedRows interpreted;

    private WideColumn(Expression expression, BatchInterpreter owner) {
        super(owner, false);
        this.expression = expression;
        Scaling scaling = scalingOf(expression);
        boolean total = SlotFold.primitiveOf(expression) == Primitive.WIDE_TOTAL;
        Arithmetic.Operator operator = scaling != null && expression instanceof Arithmetic own ? own.operator() : null;
        left = scaling == null
                ? null
                : new Operand(expression.child(total ? 2 : 0), Decimals.power(scaling.left()), owner);
        long sign = operator == Arithmetic.Operator.SUBTRACT ? -1 : 1;
        right = scaling == null || operator == null
                ? null
                : new Operand(expression.child(1), sign * Decimals.power(scaling.right()), owner);
        multiplies = operator == Arithmetic.Operator.MULTIPLY;
        above = total && left != null
                ? new WordColumn[] {owner.words(expression.child(1)), owner.words(expression.child(0))}
                : new WordColumn[0];
    }

    /** Whether the top node of a wide expression is computed by loops, as long as its values are small. */
    static boolean hasLoop(Expression value) {
        return value.type().layout() == Layout.WIDE
                && (value instanceof Attribute || value instanceof CaseWhen || scalingOf(value) != null);
    }

    /** Binds the upper or the lower half of a wide expression. */
    static WordColumn bind(Expression wide, boolean upper, BatchInterpreter owner) {
        if (wide instanceof Literal literal) {
            Value value = literal.value();
            return owner.words(
                    literal.isNull() ? Literal.nullOf(AtomicType.LONG) : Literal.of(upper ? value.high : value.low));
        }
        if (wide instanceof Attribute column) {
            return new Stored(owner.positionOf(column), upper, owner);
        }
        if (wide instanceof CaseWhen) {
            List<Expression> children = new ArrayList<>(wide.children());
            for (int i = 0; i < children.size(); i++) {
                if (i % 2 == 1 || i == children.size() - 1) {
                    children.set(i, Sums.half(children.get(i), upper));
                }
            }
            return owner.words(new CaseWhen(children));
        }
        return upper ? new Upper((WideColumn) owner.words(Sums.half(wide, false))) : new WideColumn(wide, owner);
    }

    /** The zeros that a node appends to its operands, if it does no more than that and one exact operation. */
    private static @Nullable Scaling scalingOf(Expression value) {
        if (!(value instanceof Invocation call)
                || !(value.type() instanceof DecimalType result)
                || call.implementation().failsToNull()) {
            return null;
        }
        // A later argument is not evaluated where an earlier one is NULL, which shows if it can fail.
        for (int i = 1; i < call.children().size(); i++) {
            if (call.child(i).canFail()) {
                return null;
            }
        }
        Scaling scaling = null;
        if (SlotFold.primitiveOf(call) == Primitive.WIDEN || SlotFold.primitiveOf(call) == Primitive.WIDE_TOTAL) {
            scaling = new Scaling(0, 0, 0, result);
        } else if (call instanceof Cast && isExact(call.child(0).type())) {
            int digits =
                    result.scale() - Coercion.asDecimal(call.child(0).type()).scale();
            scaling = digits < 0 ? null : new Scaling(digits, 0, 0, result);
        } else if (call instanceof Arithmetic arithmetic
                && arithmetic.left().type() instanceof DecimalType a
                && arithmetic.right().type() instanceof DecimalType b) {
            scaling = switch (arithmetic.operator()) {
                case ADD, SUBTRACT, MULTIPLY -> ArithmeticRules.scaling(arithmetic.operator(), a, b, result);
                default -> null;
            };
        }
        return scaling == null
                        || scaling.drop() != 0
                        || Math.max(scaling.left(), scaling.right()) > DecimalType.MAX_LONG_PRECISION
                ? null
                : scaling;
    }

    private static boolean isExact(DataType type) {
        return type.isIntegral() || type instanceof DecimalType;
    }

    @Override
    void compute(int[] rows, int count, int size) {
        StepContext context = owner.context;
        values = context.room(values, size);
        highs = context.room(highs, size);
        nulls = nulls == null ? null : context.room(nulls, size);
        if (left != null && fitLongs(left, rows, count, size)) {
            context.looped(4L * size);
            computeLongs(left, size);
            return;
        }
        if (interpreted == null) {
            interpreted = new InterpretedRows(List.of(expression), owner);
        }
        context.interpreted((long) count * interpreted.nodes);
        for (int i = 0; i < count; i++) {
            interpret(interpreted, rows[i]);
        }
    }

    /** Any long fits a wide type, so then nothing can fail. */
    private boolean fitLongs(Operand first, int[] rows, int count, int size) {
        int bits = first.bits(rows, count, size);
        if (right != null) {
            int other = right.bits(rows, count, size);
            bits = (multiplies ? bits + other : Math.max(bits, other)) + 1;
        }
        boolean fits = bits < Long.SIZE;
        for (WordColumn word : above) {
            word.evaluate(rows, count);
            fits &= word.nulls == null && WordLoops.areSigns(word.values, first.lows.values, size);
        }
        return fits;
    }

    private void computeLongs(Operand first, int size) {
        if (right == null) {
            WordLoops.affine(first.lows.values, first.factor, 0, values, size);
        } else if (multiplies) {
            WordLoops.multiply(first.lows.values, right.lows.values, values, size);
        } else {
            WordLoops.affine(right.lows.values, right.factor, 0, highs, size);
            WordLoops.linear(first.lows.values, first.factor, highs, 0, values, size);
        }
        WordLoops.shift(values, Long.SIZE - 1, highs, size);
        boolean[] a = first.lows.nulls;
        boolean[] b = right == null ? null : right.lows.nulls;
        boolean[] any = a == null ? b : a;
        if (any != null) {
            WordLoops.either(any, b == null ? any : b, writableNulls(), size);
        } else if (nulls != null) {
            Arrays.fill(nulls, false);
        }
    }

    private void interpret(InterpretedRows rows, int row) {
        Value value = rows.evaluators[0].evaluate(rows.read(row));
        values[row] = value.low;
        highs[row] = value.high;
        if (value.isNull || nulls != null) {
            writableNulls()[row] = value.isNull;
        }
    }

    private boolean[] writableNulls() {
        if (nulls == null) {
            nulls = new boolean[values.length];
        }
        return nulls;
    }

    private static final class Upper extends WordColumn {
        private final WideColumn wide;

        Upper(WideColumn wide) {
            super(wide.owner, false);
            this.wide = wide;
        }

        @Override
        void compute(int[] rows, int count, int size) {
            wide.evaluate(rows, count);
            values = wide.highs;
            nulls = wide.nulls;
        }
    }

    private static final class Stored extends WordColumn {
        private final int position;
        private final boolean upper;

        Stored(int position, boolean upper, BatchInterpreter owner) {
            super(owner, true);
            this.position = position;
            this.upper = upper;
        }

        @Override
        void compute(int[] rows, int count, int size) {
            WideVector column = (WideVector) owner.column(position);
            values = upper ? column.highs : column.lows;
            nulls = column.nulls;
        }
    }
}
