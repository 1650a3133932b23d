package dev.sinter.encoding;

import dev.sinter.SinterException;
import dev.sinter.context.UserCode;
import dev.sinter.types.ArrayType;
import dev.sinter.types.ObjectType;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ObjectVector;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** The scalar methods that read fields, make objects and call lambdas. */
@SuppressWarnings("NullAway") // A function over scalars is given null for NULL.
public final class ObjectCalls {
    private static final ArrayType OBJECTS = new ArrayType(new ObjectType(Object.class));
    private static final int MAX_EXPANSION = 1 << 28;

    private ObjectCalls() {}

    public static Object at(ColumnVector objects, int row) {
        return ObjectVector.at(objects, row);
    }

    public static @Nullable Object in(Value holder) {
        return ObjectVector.in(holder);
    }

    public static void hold(@Nullable Object object, Value out) {
        ObjectVector.hold(object, out);
    }

    @Scalar(source = "$2.getBoolean($owner.at($0, $1))")
    public static boolean booleanField(ColumnVector objects, int row, Getter getter) {
        return getter.getBoolean(at(objects, row));
    }

    @Scalar(source = "$2.getInt($owner.at($0, $1))")
    public static int intField(ColumnVector objects, int row, Getter getter) {
        return getter.getInt(at(objects, row));
    }

    @Scalar(source = "$2.getLong($owner.at($0, $1))")
    public static long longField(ColumnVector objects, int row, Getter getter) {
        return getter.getLong(at(objects, row));
    }

    @Scalar(source = "$2.getFloat($owner.at($0, $1))")
    public static float floatField(ColumnVector objects, int row, Getter getter) {
        return getter.getFloat(at(objects, row));
    }

    @Scalar(source = "$2.getDouble($owner.at($0, $1))")
    public static double doubleField(ColumnVector objects, int row, Getter getter) {
        return getter.getDouble(at(objects, row));
    }

    @Scalar(returnsNull = true, source = "$3.write($2.get($owner.at($0, $1)), $4)")
    public static void field(ColumnVector objects, int row, Getter getter, Codec codec, Value out) {
        codec.write(getter.get(at(objects, row)), out);
    }

    @Scalar(returnsNull = true, source = "$1.write($owner.in($0), $2)")
    public static void whole(Value object, Codec codec, Value out) {
        codec.write(in(object), out);
    }

    /** Not deterministic, since each row needs an object of its own, which a lambda may change. */
    @Scalar(returnsNull = true, deterministic = false)
    public static void construct(Value[] columns, ObjectReader reader, Value out) throws Throwable {
        hold(reader.construct(columns), out);
    }

    /** Not deterministic, as the other lambdas' calls, so that no rule repeats or moves it. */
    @Scalar(deterministic = false, source = "$1.call($owner.in($0))")
    public static boolean test(Value object, ObjectFunctions.Predicate<@Nullable Object> function) throws Exception {
        return function.call(in(object));
    }

    @Scalar(deterministic = false, source = "$2.call($owner.at($0, $1))")
    public static boolean testPresent(ColumnVector objects, int row, ObjectFunctions.Predicate<Object> function)
            throws Exception {
        return function.call(at(objects, row));
    }

    @Scalar(returnsNull = true, deterministic = false, source = "$owner.hold($2.adopt($1.call($owner.in($0))), $3)")
    public static void map(
            Value object, ObjectFunctions.Mapping<@Nullable Object, ?> function, Encoding result, Value out)
            throws Exception {
        hold(result.adopt(function.call(in(object))), out);
    }

    @Scalar(deterministic = false, source = "$owner.drain($1.call($owner.in($0)), $2, $3)")
    public static void flatMap(
            Value object, ObjectFunctions.Expansion<@Nullable Object, ?> function, Encoding result, Value out)
            throws Exception {
        drain(function.call(in(object)), result, out);
    }

    /** Puts what an iterator gives in a holder, as an array of objects. */
    public static void drain(@Nullable Iterator<?> results, Encoding encoding, Value out) {
        if (results == null) {
            throw new UserCode.Misfit(
                    new SinterException("22004", "The function given to flatMap returned null, not an iterator"));
        }
        ArrayVector array = (ArrayVector) out.ownVector(OBJECTS);
        ObjectVector elements = (ObjectVector) array.elements;
        Snapshots snapshots = Snapshots.areNeeded(results, encoding) ? new Snapshots(encoding.codec()) : null;
        while (results.hasNext()) {
            if (elements.size == MAX_EXPANSION) {
                throw new UserCode.Misfit(new SinterException(
                        "54000", "The function given to flatMap made over " + MAX_EXPANSION + " objects of one"));
            }
            Object element = encoding.adopt(results.next());
            if (snapshots != null) {
                snapshots.take(element);
            }
            if (element == null) {
                elements.appendNull();
            } else {
                elements.ensureCapacity(elements.size + 1L);
                elements.values[elements.size++] = element;
            }
        }
        if (snapshots != null) {
            snapshots.restore(elements.values);
        }
        array.appendSince(0);
        out.setNested(array, 0);
    }
}
