package dev.sinter.connect.request;

import dev.sinter.SinterException;
import dev.sinter.connect.client.ClientSession;
import dev.sinter.connect.proto.ExecutePlanRequest;
import dev.sinter.connect.translate.Translation;
import dev.sinter.context.Cancellation;

/** Runs a query or a command to its end, on the operation's thread. */
public final class Executions {
    private Executions() {}

    /** The request's plan is not compressed. */
    public static void run(
            ClientSession client, ExecutePlanRequest request, Cancellation cancellation, Responses responses) {
        Translation translation = new Translation(client, cancellation);
        if (request.getPlan().hasCommand()) {
            throw SinterException.unsupported("commands");
        }
        ResultStream.send(client, translation.relation(request.getPlan().getRoot()), request, cancellation, responses);
    }
}
