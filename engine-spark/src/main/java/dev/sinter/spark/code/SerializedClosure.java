package dev.sinter.spark.code;

import dev.sinter.SinterException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.Objects;

/**
 * Code in serialized form. It is packed before a query starts, so what cannot be sent is refused then; and Sinter, not
 * Spark, unpacks it, so a missing class is reported with the function that needs it.
 */
final class SerializedClosure<T extends Serializable> implements Serializable {
    private static final long serialVersionUID = 1;

    private final String description;
    private final Class<T> type;
    private final byte[] bytes;

    /** {@code description} is what errors call the code. */
    SerializedClosure(String description, Class<T> type, T content) {
        this.description = description;
        this.type = type;
        ByteArrayOutputStream buffer = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new Packer(buffer)) {
            out.writeObject(content);
        } catch (IOException | RuntimeException | StackOverflowError thrown) {
            throw refusal(description, thrown);
        }
        this.bytes = buffer.toByteArray();
    }

    static SinterException refusal(String description, Throwable thrown) {
        String reason = thrown instanceof NotSerializableException
                ? "it is or holds a " + thrown.getMessage() + ", which is not Serializable"
                : "serializing it failed with " + thrown;
        if (thrown instanceof NotSerializableException && reason.contains(PlainLambda.MARK)) {
            reason += ": add `& java.io.Serializable` to the lambda's cast";
        }
        return new SinterException(
                "0A000", "Not supported: sending " + description + " to Spark's executors, since " + reason, thrown);
    }

    /** A new copy of the code. */
    T open() {
        try (ClassResolvingStream in = new ClassResolvingStream(bytes, 0, bytes.length)) {
            return type.cast(Objects.requireNonNull(in.read(description)));
        } catch (IOException thrown) {
            throw unreadable(description, thrown);
        }
    }

    static SinterException unreadable(String description, IOException thrown) {
        Throwable cause = Objects.requireNonNullElse(thrown.getCause(), thrown);
        return new SinterException("38000", "An executor cannot deserialize " + description + ": " + cause, cause);
    }

    private static final class Packer extends ObjectOutputStream {
        Packer(OutputStream target) throws IOException {
            super(target);
            enableReplaceObject(true);
        }

        @Override
        protected Object replaceObject(Object object) {
            return object instanceof Serializable ? object : Objects.requireNonNullElse(PlainLambda.of(object), object);
        }
    }
}
