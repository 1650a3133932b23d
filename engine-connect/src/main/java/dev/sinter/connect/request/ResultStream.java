package dev.sinter.connect.request;

import dev.sinter.DataFrame;
import dev.sinter.SinterException;
import dev.sinter.connect.client.ClientSession;
import dev.sinter.connect.proto.ExecutePlanRequest;
import dev.sinter.context.Cancellation;

/** Sends a query's schema, and then its rows as Arrow batches. */
final class ResultStream {
    private ResultStream() {}

    static void send(
            ClientSession client,
            DataFrame rows,
            ExecutePlanRequest request,
            Cancellation cancellation,
            Responses responses) {
        throw SinterException.unsupported("results");
    }
}
