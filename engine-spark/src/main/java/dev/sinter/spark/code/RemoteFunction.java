package dev.sinter.spark.code;

import dev.sinter.expression.Attribute;
import dev.sinter.types.DataType;
import dev.sinter.vector.Value;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What an executor computes for each row of a {@link CodeCall}. */
interface RemoteFunction extends Serializable {
    /** A function from the arguments to one of Spark's internal values, for one thread. */
    Function<Value[], @Nullable Object> bind();

    /** An attribute for each of some types. */
    static List<Attribute> attributesOf(List<DataType> types) {
        List<Attribute> attributes = new ArrayList<>();
        for (DataType type : types) {
            attributes.add(new Attribute("argument", type));
        }
        return attributes;
    }
}
