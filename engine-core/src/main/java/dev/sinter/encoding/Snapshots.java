package dev.sinter.encoding;

import dev.sinter.context.UserCode;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Value;
import java.time.ZoneOffset;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * The values that an iterator's objects had when it gave them. Spark uses each object before it asks for the next, so
 * programs written for it may refill one. An object that stays as it was is passed on itself, with all that its columns lack.
 */
final class Snapshots {
    private final Codec codec;
    private final ColumnVector taken;
    private final Value scratch = new Value();

    Snapshots(Codec codec) {
        this.codec = codec;
        this.taken = ColumnVector.of(codec.type(), 1);
    }

    /** The iterators of the JDK's collections walk over objects that exist already. Those of its streams do not. */
    static boolean areNeeded(Iterator<?> iterator, Encoding encoding) {
        if (encoding.isImmutable()) {
            return false;
        }
        String kind = iterator.getClass().getName();
        return !kind.startsWith("java.util.") || kind.startsWith("java.util.Spliterators");
    }

    void take(@Nullable Object object) {
        taken.append(valueOf(object));
    }

    /** Replaces each object that has changed by a new one with the values that it had. */
    void restore(@Nullable Object[] objects) {
        ColumnVector now = ColumnVector.of(codec.type(), 1);
        Codec.Reader reader = null;
        for (int i = 0; i < taken.size; i++) {
            if (taken.isNull(i)) {
                continue;
            }
            now.clear();
            now.append(valueOf(objects[i]));
            if (now.isNull(0) || taken.compare(i, now, 0) != 0) {
                reader = reader == null ? codec.reader(codec.type(), ZoneOffset.UTC) : reader;
                objects[i] = reader.read(taken.read(i, new Value()));
            }
        }
    }

    /** NULL for an object that its type cannot hold, which is an error only if the query reads the field. */
    private Value valueOf(@Nullable Object object) {
        try {
            codec.write(object, scratch);
            return scratch;
        } catch (UserCode.Misfit e) {
            return new Value().setNull();
        }
    }
}
