package dev.sinter.spark.code;

import dev.sinter.vector.ObjectVector;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Turns a dataset's elements and an aggregate's states into bytes, and back. Nothing asks them to be serializable in
 * one JVM, so those of the application's classes that are not are copied field by field.
 */
public final class ObjectCopies {
    private ObjectCopies() {}

    /** An object as a binary value. */
    @Scalar(canFail = true)
    public static void pack(Value object, String description, Value out) {
        byte[] bytes = write(ObjectVector.in(object), description);
        out.setBytes(bytes, 0, bytes.length);
    }

    /** {@code description} is what errors call the object. */
    static byte[] write(@Nullable Object object, String description) {
        ByteArrayOutputStream buffer = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new Writer(buffer)) {
            out.writeObject(object);
        } catch (IOException | RuntimeException | StackOverflowError thrown) {
            throw SerializedClosure.refusal(description, thrown);
        }
        return buffer.toByteArray();
    }

    static @Nullable Object read(byte[] bytes, int offset, int length, String description) {
        try (Reader in = new Reader(bytes, offset, length)) {
            return in.read(description);
        } catch (IOException thrown) {
            throw SerializedClosure.unreadable(description, thrown);
        }
    }

    /** Both ends have the same classes, so a name describes one. Its fields would take more room than most objects. */
    private static final class Writer extends ObjectOutputStream {
        Writer(OutputStream target) throws IOException {
            super(target);
            enableReplaceObject(true);
        }

        @Override
        protected void writeClassDescriptor(ObjectStreamClass descriptor) throws IOException {
            writeUTF(descriptor.getName());
        }

        @Override
        protected Object replaceObject(Object object) {
            if (object instanceof Serializable) {
                return object;
            }
            Object standIn = object.getClass().isHidden() ? PlainLambda.of(object) : ObjectParts.of(object);
            return standIn == null ? object : standIn;
        }
    }

    private static final class Reader extends ClassResolvingStream {
        Reader(byte[] bytes, int offset, int length) throws IOException {
            super(bytes, offset, length);
        }

        @Override
        protected ObjectStreamClass readClassDescriptor() throws IOException, ClassNotFoundException {
            return ObjectStreamClass.lookupAny(load(readUTF()));
        }
    }
}
