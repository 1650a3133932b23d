package dev.sinter.cast;

import dev.sinter.SinterException;
import dev.sinter.context.Dialect;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Implementation;
import dev.sinter.interpreter.Evaluator;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.MapType;
import dev.sinter.variant.binary.VariantPrinter;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.MapVector;
import dev.sinter.vector.NestedVector;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The casts of arrays, maps and structs, which cast each part. */
public final class NestedCasts {
    private static final byte[] NULL = {'n', 'u', 'l', 'l'};
    private static final byte[] COMMA = {',', ' '};
    private static final byte[] ARROW = {' ', '-', '>', ' '};

    private NestedCasts() {}

    /** The cast to a type of the same shape outside ANSI mode. */
    static Implementation implementLegacy(DataType from, DataType to, ZoneId zone) {
        Dialect dialect = Dialect.of(zone).withAnsi(false);
        boolean safe = true;
        List<PartCast> parts = new ArrayList<>();
        for (int i = 0; i < from.children().size(); i++) {
            parts.add(new PartCast(from.children().get(i), to.children().get(i), dialect, false));
            safe &= !Casts.method(from.children().get(i), to.children().get(i), dialect)
                    .canFail();
        }
        return Implementation.of(NestedCasts.class, "toNested", new Plan(to, parts))
                .safeIf(safe);
    }

    /** The cast to text or to a type of the same shape. If {@code lenient}, a part that does not convert is NULL. */
    static Implementation implement(DataType from, DataType to, ZoneId zone, boolean lenient) {
        List<DataType> sources = from.children();
        List<DataType> targets = to == AtomicType.STRING ? Collections.nCopies(sources.size(), to) : to.children();
        boolean safe = true;
        List<PartCast> parts = new ArrayList<>();
        for (int i = 0; i < sources.size(); i++) {
            safe &= !CastRules.implement(sources.get(i), targets.get(i), zone).canFail();
            if (lenient && !safe && i == 0 && from instanceof MapType) {
                throw new SinterException(
                        "42K09",
                        "try_cast cannot convert " + from.sql() + " to " + to.sql() + ": a key could become NULL");
            }
            parts.add(new PartCast(sources.get(i), targets.get(i), Dialect.of(zone), lenient));
        }
        return Implementation.of(
                        NestedCasts.class, to == AtomicType.STRING ? "toText" : "toNested", new Plan(to, parts))
                .safeIf(safe || lenient);
    }

    /** The cast of an array's elements, a map's keys or values, or one field. */
    public record PartCast(DataType from, DataType to, Dialect dialect, boolean lenient) {
        Evaluator bind() {
            Attribute part = new Attribute("part", from);
            return new Interpreter(List.of(part))
                    .bind(lenient ? TryCasts.of(part, to, dialect.zone()) : Casts.to(part, to, dialect));
        }
    }

    /** A cast's target, and the cast of each child vector. */
    public record Plan(DataType to, List<PartCast> parts) {}

    @Scalar(canFail = true)
    public static void toNested(ColumnVector vector, int row, Plan plan, Value out) {
        Parts parts = Parts.of(plan, out);
        NestedVector source = (NestedVector) vector;
        NestedVector result = (NestedVector) out.ownVector(plan.to());
        int start = source.start(row);
        for (int i = start; i < start + source.length(row); i++) {
            for (int child = 0; child < source.children.length; child++) {
                result.children[child].append(parts.cast(source, child, i));
            }
        }
        result.appendSince(0);
        out.setNested(result, 0);
    }

    /** Such as <code>[a, null]</code>, <code>{k -> v, l -> w}</code> or <code>{1, a}</code>. */
    @Scalar(canFail = true)
    public static void toText(ColumnVector vector, int row, Plan plan, Value out) {
        Parts parts = Parts.of(plan, out);
        NestedVector source = (NestedVector) vector;
        boolean array = source instanceof ArrayVector;
        out.buffer(2)[0] = (byte) (array ? '[' : '{');
        int at = 1;
        int start = source.start(row);
        for (int i = start; i < start + source.length(row); i++) {
            for (int child = 0; child < source.children.length; child++) {
                if (i > start || child > 0) {
                    byte[] separator = child > 0 && source instanceof MapVector ? ARROW : COMMA;
                    at = write(separator, 0, separator.length, out, at);
                }
                Value text = parts.text(source, child, i);
                at = text.isNull
                        ? write(NULL, 0, NULL.length, out, at)
                        : write(text.bytes, text.offset, text.length, out, at);
            }
        }
        byte[] text = out.buffer(at + 1L);
        text[at] = (byte) (array ? ']' : '}');
        out.setBytes(text, 0, at + 1);
    }

    private static int write(byte[] bytes, int offset, int length, Value out, int at) {
        System.arraycopy(bytes, offset, out.buffer((long) at + length), at, length);
        return at + length;
    }

    /** The casts of the parts, with holders of their own, so each call site and worker keeps one. */
    private static final class Parts {
        private final Value[] row = Value.row(1);
        private final Evaluator[] casts;

        private Parts(Plan plan) {
            casts = new Evaluator[plan.parts().size()];
            for (int i = 0; i < casts.length; i++) {
                casts[i] = plan.parts().get(i).bind();
            }
        }

        static Parts of(Plan plan, Value holder) {
            if (!(holder.state instanceof Parts)) {
                holder.state = new Parts(plan);
            }
            return (Parts) holder.state;
        }

        /** A variant shows as JSON here, though its own cast takes a string's quotes off. */
        Value text(NestedVector source, int child, int index) {
            if (source.children[child].type != AtomicType.VARIANT || source.children[child].isNull(index)) {
                return cast(source, child, index);
            }
            return row[0].setString(VariantPrinter.text(source.children[child].read(index, row[0])));
        }

        Value cast(NestedVector source, int child, int index) {
            source.children[child].read(index, row[0]);
            return casts[child].evaluate(row);
        }
    }
}
