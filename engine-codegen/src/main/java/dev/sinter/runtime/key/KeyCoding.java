package dev.sinter.runtime.key;

import dev.sinter.expression.Call;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Coalesce;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Literal;
import dev.sinter.expression.Not;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Layout;
import dev.sinter.vector.Hashing;
import dev.sinter.vector.Value;
import java.util.List;

/**
 * How some keys become one long, their packed key. If their proven ranges are small enough, it holds them all, and equal longs
 * mean equal keys. Otherwise it is a hash, and whoever finds it in a table has to compare the keys too.
 *
 * <pre>
 * GROUP BY year, month      year in 2020..2025, month in 1..12      (year - 2020) * 12 + (month - 1), in 0..71
 * </pre>
 */
public final class KeyCoding {
    /**
     * What is known of one key.
     *
     * @param type its type
     * @param domain what holds for all its values, on both sides of a join
     * @param nullMatches whether NULL equals NULL. If not, a NULL key makes the packed key NULL
     */
    public record Key(DataType type, Domain domain, boolean nullMatches) {
        boolean codesNull() {
            return nullMatches && domain.nullable();
        }

        long min() {
            return domain.min() - (codesNull() ? 1 : 0);
        }
    }

    private static final double MAX_SPAN = 4e18;

    private final List<Key> keys;
    private final long span;

    public KeyCoding(List<Key> keys) {
        this.keys = keys;
        long product = 1;
        for (Key key : keys) {
            boolean bounded = key.type().layout().isInteger() && key.domain().isBounded();
            double values = (double) key.domain().max() - (double) key.domain().min() + 2;
            product = bounded && product * values < MAX_SPAN
                    ? product * (key.domain().max() - key.min() + 1)
                    : 0;
        }
        this.span = product;
    }

    /** Whether equal packed keys mean equal keys. */
    public boolean isExact() {
        return span > 0 || isOwnPackedKey();
    }

    /** The number of packed keys, which run from 0, if the keys are packed; otherwise 0. */
    public long span() {
        return span;
    }

    /** Whether there is one key, whose every value has a long of its own. */
    public boolean isOwnPackedKey() {
        if (keys.size() != 1 || keys.get(0).codesNull()) {
            return false;
        }
        return keys.get(0).type().layout().isInteger() || keys.get(0).type().isFloating();
    }

    /** For an integer that {@link #isOwnPackedKey}: the coding that leaves it as it is. */
    public KeyCoding unchanged() {
        return new KeyCoding(List.of(new Key(keys.get(0).type(), Domain.ANY, false)));
    }

    /** The packed key of these expressions, one for each key. */
    public Expression packedKey(List<? extends Expression> values) {
        Expression packedKey = Literal.of(0L);
        for (int i = 0; i < keys.size(); i++) {
            Key key = keys.get(i);
            Expression value = asLong(values.get(i));
            if (key.codesNull()) {
                value = new Coalesce(List.of(value, Literal.of(codeOfNull(key))));
            }
            if (span == 0) {
                packedKey = i == 0 ? value : call("combine", List.of(packedKey, value));
            } else if (i == 0) {
                packedKey = call("offset", List.of(value), key.min());
            } else {
                packedKey = call(
                        "pack",
                        List.of(packedKey, value),
                        key.min(),
                        key.domain().max() - key.min() + 1);
            }
        }
        return packedKey;
    }

    /** The same for values, if the keys are not packed. None of them is nested, and NULL matches NULL. */
    public long hash(Value[] values) {
        long hash = 0;
        for (int i = 0; i < values.length; i++) {
            long next = values[i].isNull
                    ? Hashing.NULL
                    : asLong(values[i], keys.get(i).type().layout());
            hash = i == 0 ? next : KeyPacking.combine(hash, next);
        }
        return hash;
    }

    /** Whether a {@link BatchLookup} can take the keys. */
    public boolean suitsBatches() {
        for (Key key : keys) {
            Layout layout = key.type().layout();
            if (layout != Layout.INT && layout != Layout.LONG && layout != Layout.BYTES) {
                return false;
            }
        }
        return !keys.isEmpty();
    }

    /** The number of keys that have a layout. */
    public int count(Layout layout) {
        int count = 0;
        for (Key key : keys) {
            count += key.type().layout() == layout ? 1 : 0;
        }
        return count;
    }

    List<Key> keys() {
        return keys;
    }

    long codeOfNull(Key key) {
        return span > 0 ? key.min() : Hashing.NULL;
    }

    private static long asLong(Value value, Layout layout) {
        if (layout == Layout.BYTES) {
            return KeyPacking.hashBytes(value.bytes, value.offset, value.length);
        }
        if (layout == Layout.WIDE) {
            return KeyPacking.hashWide(value.high, value.low);
        }
        return layout.isInteger() ? value.low : KeyPacking.bits(value.real);
    }

    private static Expression asLong(Expression value) {
        return switch (value.type().layout()) {
            case BOOLEAN ->
                new CaseWhen(List.of(
                        value, Literal.of(1L), new Not(value), Literal.of(0L), Literal.nullOf(AtomicType.LONG)));
            case INT, LONG -> call("asLong", List.of(value));
            case FLOAT, DOUBLE -> call("bits", List.of(value));
            case WIDE -> call("hashWide", List.of(value));
            case BYTES -> call("hashBytes", List.of(value));
            case NESTED -> call("hashNested", List.of(value));
        };
    }

    private static Expression call(String method, List<Expression> arguments, Object... prepared) {
        return Call.of(
                Implementation.of(KeyPacking.class, method, prepared),
                AtomicType.LONG,
                arguments.toArray(new Expression[0]));
    }
}
