package dev.sinter.connect.request;

import dev.sinter.SinterException;
import dev.sinter.connect.client.ClientSession;
import dev.sinter.connect.proto.ConfigRequest;
import dev.sinter.connect.proto.ConfigResponse;

/** Reads and changes a session's settings. */
public final class Configuration {
    private Configuration() {}

    /** The service adds the ids. */
    public static ConfigResponse.Builder answer(ClientSession client, ConfigRequest.Operation operation) {
        throw SinterException.unsupported("settings");
    }
}
