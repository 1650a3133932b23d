package dev.sinter.connect.error;

import com.google.protobuf.Any;
import dev.sinter.SinterException;
import dev.sinter.connect.proto.FetchErrorDetailsResponse;
import dev.sinter.connect.proto.rpc.ErrorInfo;
import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;

/**
 * Failures as the gRPC statuses that Spark's clients turn into their exceptions. A status has little room, so it carries
 * a random id by which the client fetches the rest. The details are the server's and not a session's, since a failure
 * may have ended its session.
 */
public final class ClientErrors {
    /** A client fetches the details at once, so only those of vanished clients pile up. */
    private static final int MOST_UNFETCHED = 128;

    private static final Metadata.Key<byte[]> DETAILS =
            Metadata.Key.of("grpc-status-details-bin", Metadata.BINARY_BYTE_MARSHALLER);

    private final Map<String, FetchErrorDetailsResponse> unfetched = new LinkedHashMap<>();

    /** The code is always INTERNAL, which no client takes as a reason to try again. */
    public StatusRuntimeException status(Throwable thrown) {
        SinterException failure = SinterException.from(thrown);
        ErrorReport report = new ErrorReport(failure);
        if (report.isBug()) {
            System.getLogger("dev.sinter.connect").log(System.Logger.Level.ERROR, "A request met a bug", failure);
        }
        String summary = report.summary();
        ErrorInfo info =
                report.info().putMetadata("errorId", keep(report.details())).build();
        Metadata trailers = new Metadata();
        trailers.put(
                DETAILS,
                dev.sinter.connect.proto.rpc.Status.newBuilder()
                        .setCode(Status.Code.INTERNAL.value())
                        .setMessage(summary)
                        .addDetails(Any.pack(info))
                        .build()
                        .toByteArray());
        return Status.INTERNAL.withDescription(summary).asRuntimeException(trailers);
    }

    /** The details of a failure, once. Afterwards, and for an unknown id, the response has no errors. */
    public synchronized FetchErrorDetailsResponse.Builder fetch(String id) {
        FetchErrorDetailsResponse details = unfetched.remove(id);
        return details == null ? FetchErrorDetailsResponse.newBuilder() : details.toBuilder();
    }

    private synchronized String keep(FetchErrorDetailsResponse details) {
        if (unfetched.size() == MOST_UNFETCHED) {
            unfetched.remove(unfetched.keySet().iterator().next());
        }
        String id = UUID.randomUUID().toString();
        unfetched.put(id, details);
        return id;
    }
}
