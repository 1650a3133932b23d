package dev.sinter.connect.error;

import dev.sinter.SinterException;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;

/** A failure as the gRPC status that Spark's clients turn into their exceptions. */
public final class ClientErrors {
    private ClientErrors() {}

    public static StatusRuntimeException status(Throwable failure) {
        return Status.INTERNAL
                .withDescription(SinterException.from(failure).getMessage())
                .asRuntimeException();
    }
}
