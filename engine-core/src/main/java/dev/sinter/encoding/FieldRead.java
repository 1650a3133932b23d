package dev.sinter.encoding;

import dev.sinter.context.UserCode;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.ScalarFunction;
import dev.sinter.types.DataType;
import java.util.List;
import java.util.Locale;

/**
 * One column of an object.
 *
 * @param encoding the object's
 * @param index the column's position among the encoding's
 */
public record FieldRead(Encoding encoding, int index) implements ScalarFunction {
    @Override
    public String name() {
        return encoding.fields().get(index).name();
    }

    @Override
    public Implementation implement(List<Expression> arguments, DataType result) {
        if (!(encoding.codec() instanceof StructCodec struct)) {
            Codec codec = encoding.codec();
            return Implementation.of(ObjectCalls.class, "whole", codec)
                    .calling(new UserCode("reading a " + codec.place(), codec.getClass()));
        }
        StructCodec.Property property = struct.properties().get(index);
        Codec codec = property.codec();
        Getter getter = property.getter();
        Implementation read = codec instanceof NumberCodec && codec.javaClass().isPrimitive()
                ? Implementation.of(
                        ObjectCalls.class, result.layout().name().toLowerCase(Locale.ROOT) + "Field", getter)
                : Implementation.of(ObjectCalls.class, "field", getter, codec);
        return read.calling(new UserCode("reading `" + codec.place() + "`", getter.getClass()));
    }

    @Override
    public String render(List<String> arguments) {
        return arguments.get(0) + "." + name();
    }
}
