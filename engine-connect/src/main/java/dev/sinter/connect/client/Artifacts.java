package dev.sinter.connect.client;

import com.google.protobuf.ByteString;
import dev.sinter.SinterException;

/** What a client has uploaded. */
public final class Artifacts {
    /** The bytes that were uploaded under {@code cache/} and a hash. */
    public ByteString cached(String hash) {
        throw SinterException.unsupported("artifacts");
    }
}
