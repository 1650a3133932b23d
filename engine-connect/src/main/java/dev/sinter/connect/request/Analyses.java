package dev.sinter.connect.request;

import dev.sinter.SinterException;
import dev.sinter.connect.client.ClientSession;
import dev.sinter.connect.proto.AnalyzePlanRequest;
import dev.sinter.connect.proto.AnalyzePlanResponse;
import dev.sinter.context.Cancellation;

/** Answers questions about plans. */
public final class Analyses {
    private Analyses() {}

    /** The request's plans are not compressed. The service adds the ids. */
    public static AnalyzePlanResponse.Builder answer(
            ClientSession client, AnalyzePlanRequest request, Cancellation cancellation) {
        throw SinterException.unsupported("analysis");
    }
}
