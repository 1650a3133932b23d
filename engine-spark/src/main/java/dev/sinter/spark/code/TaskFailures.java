package dev.sinter.spark.code;

import dev.sinter.SinterException;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.util.Objects;

/** Errors on their way from an executor to the driver. */
final class TaskFailures {
    private TaskFailures() {}

    /** Spark drops an exception that it cannot serialize, SQLSTATE and all, so a cause like that is replaced. */
    static SinterException portable(SinterException error) {
        SinterException traced = SinterException.from(error);
        Throwable cause = traced.getCause();
        try (ObjectOutputStream out = new ObjectOutputStream(OutputStream.nullOutputStream())) {
            out.writeObject(cause);
            return traced;
        } catch (IOException | RuntimeException notSerializable) {
            RuntimeException text = new RuntimeException(String.valueOf(cause));
            text.setStackTrace(Objects.requireNonNull(cause).getStackTrace());
            return new SinterException(traced.sqlState(), traced.reason(), text).namedAs(traced);
        }
    }
}
