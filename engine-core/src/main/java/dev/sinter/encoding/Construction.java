package dev.sinter.encoding;

import dev.sinter.context.UserCode;
import dev.sinter.expression.Call;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.ScalarFunction;
import dev.sinter.types.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An object made from columns.
 *
 * @param encoding the object's
 * @param reader makes it from the arguments
 */
public record Construction(Encoding encoding, ObjectReader reader) implements ScalarFunction {
    @Override
    public String name() {
        return "new " + encoding.javaClass().getSimpleName();
    }

    @Override
    public Implementation implement(List<Expression> arguments, DataType result) {
        Class<?> made = encoding.javaClass();
        return Implementation.of(ObjectCalls.class, "construct", reader)
                .calling(new UserCode("making a " + made.getSimpleName(), ObjectReader.class));
    }

    /** The object that these arguments are all the columns of, in order, or null if there is none. */
    public @Nullable Expression original(List<Expression> arguments) {
        if (arguments.size() != encoding.fields().size()) {
            return null;
        }
        Expression object = null;
        for (int i = 0; i < arguments.size(); i++) {
            if (!(arguments.get(i) instanceof Call call && call.function().equals(new FieldRead(encoding, i)))
                    || (object != null && !object.equals(call.child(0)))) {
                return null;
            }
            object = call.child(0);
        }
        return object;
    }
}
