package dev.sinter.vectorized;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Invocation;
import dev.sinter.expression.Literal;
import dev.sinter.types.Layout;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.Primitive;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The words of a call whose method is a {@link Primitive}. It is NULL where an operand is. */
abstract class Computed extends WordColumn {
    final WordColumn left;
    final @Nullable WordColumn right;
    private long[] own = {};
    private boolean[] ownNulls = {};

    private Computed(WordColumn left, @Nullable WordColumn right, boolean dense) {
        super(left.owner, dense && left.dense && (right == null || right.dense));
        this.left = left;
        this.right = right;
    }

    /** Whether a call is computed by a loop, whatever becomes of its arguments. */
    static boolean hasLoop(Invocation call) {
        Primitive primitive = call.implementation().primitive();
        if (primitive == Primitive.HASH_BYTES) {
            return call.child(0) instanceof Attribute;
        }
        // A later argument is not evaluated where an earlier one is NULL, which shows if it can fail.
        return primitive != Primitive.NONE
                && WordColumn.holds(call.type().layout())
                && !SlotFold.isOnlyFolded(primitive)
                && (call.children().size() == 1 || !call.child(1).canFail());
    }

    static WordColumn bind(Invocation call, BatchInterpreter owner) {
        Implementation method = call.implementation();
        Primitive primitive = method.primitive();
        if (primitive == Primitive.HASH_BYTES) {
            return new Hashed(owner.positionOf((Attribute) call.child(0)), owner);
        }
        if (primitive == Primitive.LOW_WORD || primitive == Primitive.HIGH_WORD) {
            return WideColumn.bind(call.child(0), primitive == Primitive.HIGH_WORD, owner);
        }
        WordColumn a = owner.words(call.child(0));
        List<Object> constants = method.prepared();
        if (primitive == Primitive.SAME) {
            return a;
        }
        if (primitive == Primitive.LOOK_UP) {
            return new LookUp(a, constants.get(0));
        }
        if (primitive == Primitive.INCREMENT) {
            return new Linear(a, 1, null, 1);
        }
        if (primitive == Primitive.UPPER_HALF || primitive == Primitive.SIGN) {
            return new Shifted(a, primitive == Primitive.SIGN ? 63 : 32);
        }
        WordColumn b = owner.words(call.children().size() > 1 ? call.child(1) : Literal.of((Long) constants.get(0)));
        if (primitive == Primitive.PACK) {
            return new Linear(a, (Long) constants.get(1), b, -(Long) constants.get(0));
        }
        if (primitive != Primitive.ADD && primitive != Primitive.SUBTRACT && primitive != Primitive.MULTIPLY) {
            return new Other(primitive, a, b);
        }
        WordColumn wrapping = wrapping(primitive, a, b);
        return method.canFail() ? new Checked(call, a, b, wrapping) : wrapping;
    }

    /** The word above each signed one. */
    static WordColumn sign(WordColumn integers) {
        return new Shifted(integers, 63);
    }

    /** Doubles as longs in the same order. */
    static WordColumn sortable(WordColumn doubles) {
        return new Other(Primitive.NONE, doubles, null);
    }

    private static WordColumn wrapping(Primitive primitive, WordColumn a, WordColumn b) {
        long sign = primitive == Primitive.SUBTRACT ? -1 : 1;
        if (b instanceof Constant constant && !constant.isNull) {
            return primitive == Primitive.MULTIPLY ? affine(a, constant.word, 0) : affine(a, 1, sign * constant.word);
        }
        if (a instanceof Constant constant && !constant.isNull) {
            return primitive == Primitive.MULTIPLY ? affine(b, constant.word, 0) : affine(b, sign, constant.word);
        }
        return primitive == Primitive.MULTIPLY ? new Other(primitive, a, b) : new Linear(b, sign, a, 0);
    }

    private static WordColumn affine(WordColumn a, long factor, long offset) {
        return factor == 1 && offset == 0 ? a : new Linear(a, factor, null, offset);
    }

    @Override
    final void compute(int[] rows, int count, int size) {
        own = owner.context.room(own, size);
        values = own;
        owner.context.looped(size);
        left.evaluate(rows, count);
        boolean[] second = null;
        if (right != null) {
            right.evaluate(rows, count);
            second = right.nulls;
        }
        boolean[] first = left.nulls;
        if (first != null && second != null) {
            ownNulls = owner.context.room(ownNulls, size);
            WordLoops.either(first, second, ownNulls, size);
            nulls = ownNulls;
        } else {
            nulls = first == null ? second : first;
        }
        loop(left.values, right == null ? left.values : right.values, rows, count, size);
    }

    abstract void loop(long[] a, long[] b, int[] rows, int count, int size);

    /** {@code left * factor + right + offset}, which serves for sums, differences and packed keys. */
    private static final class Linear extends Computed {
        private final long factor;
        private final long offset;

        Linear(WordColumn left, long factor, @Nullable WordColumn right, long offset) {
            super(left, right, true);
            this.factor = factor;
            this.offset = offset;
        }

        @Override
        void loop(long[] a, long[] b, int[] rows, int count, int size) {
            if (right == null) {
                WordLoops.affine(a, factor, offset, values, size);
            } else {
                WordLoops.linear(a, factor, b, offset, values, size);
            }
        }
    }

    private static final class Shifted extends Computed {
        private final int bits;

        Shifted(WordColumn integers, int bits) {
            super(integers, null, true);
            this.bits = bits;
        }

        @Override
        void loop(long[] a, long[] unused, int[] rows, int count, int size) {
            WordLoops.shift(a, bits, values, size);
        }
    }

    private static final class Other extends Computed {
        private final Primitive primitive;

        Other(Primitive primitive, WordColumn left, @Nullable WordColumn right) {
            super(left, right, true);
            this.primitive = primitive;
        }

        @Override
        void loop(long[] a, long[] b, int[] rows, int count, int size) {
            switch (primitive) {
                case MULTIPLY -> WordLoops.multiply(a, b, values, size);
                case COMBINE_HASHES -> WordLoops.combineHashes(a, b, values, size);
                case ADD_DOUBLES -> WordLoops.addDoubles(a, b, values, size);
                case SUBTRACT_DOUBLES -> WordLoops.subtractDoubles(a, b, values, size);
                case MULTIPLY_DOUBLES -> WordLoops.multiplyDoubles(a, b, values, size);
                default -> WordLoops.sortable(a, values, size);
            }
        }
    }

    /** Only the rows that are asked for and not NULL are sure to hold a code. */
    private static final class LookUp extends Computed {
        private final Object table;
        private int[] known = {};

        LookUp(WordColumn codes, Object table) {
            super(codes, null, false);
            this.table = table;
        }

        @Override
        void loop(long[] codes, long[] unused, int[] rows, int count, int size) {
            known = owner.context.room(known, nulls == null ? 0 : count);
            int present = Condition.present(nulls, rows, count, known);
            if (table instanceof int[] ints) {
                WordLoops.lookUp(codes, ints, nulls == null ? rows : known, present, values);
            } else {
                WordLoops.lookUp(codes, (long[]) table, nulls == null ? rows : known, present, values);
            }
        }
    }

    /** Arithmetic that may overflow. A batch whose operands are too small for that needs no check, and any other is interpreted. */
    private static final class Checked extends WordColumn {
        private final Invocation call;
        private final WordColumn left;
        private final WordColumn right;
        private final WordColumn wrapping;
        private @Nullable WordColumn interpreted;

        Checked(Invocation call, WordColumn left, WordColumn right, WordColumn wrapping) {
            super(left.owner, false);
            this.call = call;
            this.left = left;
            this.right = right;
            this.wrapping = wrapping;
        }

        @Override
        void compute(int[] rows, int count, int size) {
            left.evaluate(rows, count);
            right.evaluate(rows, count);
            owner.context.looped(2L * size);
            int a = WordLoops.bits(left.values, size);
            int b = WordLoops.bits(right.values, size);
            int bits = (call.implementation().primitive() == Primitive.MULTIPLY ? a + b : Math.max(a, b)) + 1;
            if (bits >= (call.type().layout() == Layout.INT ? Integer.SIZE : Long.SIZE)) {
                // This only raises the error, if there is one: a result that fits has not wrapped around.
                interpreted = interpreted == null ? new Interpreted(call, owner) : interpreted;
                interpreted.evaluate(rows, count);
            }
            wrapping.evaluate(rows, count);
            values = wrapping.values;
            nulls = wrapping.nulls;
        }
    }

    private static final class Hashed extends WordColumn {
        private final int position;

        Hashed(int position, BatchInterpreter owner) {
            super(owner, true);
            this.position = position;
        }

        @Override
        void compute(int[] rows, int count, int size) {
            BytesVector strings = (BytesVector) owner.column(position);
            values = owner.context.room(values, size);
            nulls = strings.nulls;
            owner.context.looped(size);
            WordLoops.hash(strings.data, strings.starts, strings.lengths, values, size);
        }
    }
}
