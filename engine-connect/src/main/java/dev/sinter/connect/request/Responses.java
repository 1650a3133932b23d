package dev.sinter.connect.request;

import dev.sinter.connect.proto.ExecutePlanResponse;

/** Where an operation's responses go. The service adds the ids. */
public interface Responses {
    /** Waits while the client is too far behind, and throws once the operation is stopped. */
    void send(ExecutePlanResponse.Builder response);
}
