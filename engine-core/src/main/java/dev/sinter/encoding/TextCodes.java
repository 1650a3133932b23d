package dev.sinter.encoding;

import dev.sinter.context.UserCode;
import dev.sinter.expression.Call;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.ScalarFunction;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ObjectVector;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Small numbers for the strings of one field in one query, which all its workers share. A string has the number of the
 * slot that it was first to claim. Slots never change hands, so a string that finds its two taken never gets a number.
 */
public final class TextCodes {
    private static final int SLOTS = 8192;
    private static final int NONE = -1;
    private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(String[].class);

    private final String[] texts = new String[SLOTS];

    /** The number, or a negative one, of what a call of {@link FieldRead} would give; null if that is not text. */
    public @Nullable Expression codeOf(Expression read) {
        if (!(read instanceof Call call
                && call.function() instanceof FieldRead field
                && field.encoding().codec() instanceof StructCodec struct)) {
            return null;
        }
        StructCodec.Property property = struct.properties().get(field.index());
        Class<?> held = property.codec().javaClass();
        if (read.type() != AtomicType.STRING || !(held == String.class || held.isEnum())) {
            return null;
        }
        Implementation method = Implementation.of(TextCodes.class, "code", property.getter(), this)
                .calling(new UserCode(
                        "reading `" + property.codec().place() + "`",
                        property.getter().getClass()));
        return new Call(new CodeOf("codeOf_" + field.name(), method), call.children(), AtomicType.INT);
    }

    private record CodeOf(String name, Implementation method) implements ScalarFunction {
        @Override
        public Implementation implement(List<Expression> arguments, DataType result) {
            return method;
        }

        @Override
        public Domain bounds(List<Domain> arguments, DataType result) {
            return new Domain(NONE, SLOTS - 1, false);
        }
    }

    /** The string that has a number, and NULL for a negative one. */
    public Expression textOf(Expression code) {
        return Call.of(Implementation.of(TextCodes.class, "text", this), AtomicType.STRING, code);
    }

    @Scalar(source = "$3.find($2.get($owner.at($0, $1)))")
    public static int code(ColumnVector objects, int row, Getter getter, TextCodes codes) {
        return codes.find(getter.get(at(objects, row)));
    }

    @Scalar(returnsNull = true)
    public static void text(int code, TextCodes codes, Value out) {
        if (code < 0) {
            out.setNull();
        } else {
            out.setString((String) SLOT.getVolatile(codes.texts, code));
        }
    }

    public static Object at(ColumnVector objects, int row) {
        return ObjectVector.at(objects, row);
    }

    public int find(@Nullable Object object) {
        String text = object instanceof String given ? given : object instanceof Enum<?> named ? named.name() : null;
        if (text == null) {
            return NONE;
        }
        int slot = (text.hashCode() * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(SLOTS - 1);
        if (text.equals(texts[slot]) || claims(text, slot)) {
            return slot;
        }
        return claims(text, slot ^ 1) ? slot ^ 1 : NONE;
    }

    private boolean claims(String text, int slot) {
        String owner = texts[slot];
        if (owner == null) {
            // Text that is not Unicode gets no number, and so meets the error of the ordinary path.
            if (!StandardCharsets.UTF_8.newEncoder().canEncode(text)) {
                return false;
            }
            owner = (String) SLOT.compareAndExchange(texts, slot, (String) null, text);
        }
        return owner == null || text.equals(owner);
    }
}
