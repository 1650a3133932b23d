package dev.sinter.connect.error;

import com.google.protobuf.Any;
import dev.sinter.SinterException;
import dev.sinter.connect.proto.rpc.ErrorInfo;
import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;

/** A failure as the gRPC status that Spark's clients turn into their exceptions. */
public final class ClientErrors {
    private static final Metadata.Key<byte[]> DETAILS =
            Metadata.Key.of("grpc-status-details-bin", Metadata.BINARY_BYTE_MARSHALLER);

    private ClientErrors() {}

    public static StatusRuntimeException status(Throwable thrown) {
        SinterException failure = SinterException.from(thrown);
        String condition = failure.condition();
        String state = failure.sqlState();
        String text = (condition == null ? "" : "[" + condition + "] ") + failure.reason() + " SQLSTATE: " + state;
        text = text.substring(0, Math.min(text.length(), 1500));
        String type = "org.apache.spark.SparkException";
        if (state.startsWith("42") || state.equals("0A000")) {
            type = "org.apache.spark.sql.AnalysisException";
        }
        if ("PYTHON_EXCEPTION".equals(condition)) {
            type = "org.apache.spark.api.python.PythonException";
        }
        if (state.startsWith("XX")) {
            System.getLogger("dev.sinter.connect").log(System.Logger.Level.ERROR, text, failure);
        }
        ErrorInfo.Builder info = ErrorInfo.newBuilder()
                .setReason(type)
                .setDomain("org.apache.spark")
                .putMetadata("classes", "[\"" + type + "\"]")
                .putMetadata("sqlState", state);
        if (condition != null && condition.startsWith("INVALID_")) {
            info.putMetadata("errorClass", condition);
        }
        Metadata trailers = new Metadata();
        trailers.put(
                DETAILS,
                dev.sinter.connect.proto.rpc.Status.newBuilder()
                        .setCode(Status.Code.INTERNAL.value())
                        .setMessage(text)
                        .addDetails(Any.pack(info.build()))
                        .build()
                        .toByteArray());
        return Status.INTERNAL.withDescription(text).asRuntimeException(trailers);
    }
}
