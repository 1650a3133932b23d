package dev.sinter.connect.source;

import dev.sinter.DataFrame;
import dev.sinter.SinterException;
import dev.sinter.connect.client.ClientSession;
import dev.sinter.connect.proto.Relation;

/** Rows that a client sends, in a plan or as artifacts. */
public final class LocalData {
    private LocalData() {}

    /** Takes a local relation, cached or not. */
    public static DataFrame of(ClientSession client, Relation relation) {
        throw SinterException.unsupported("local data");
    }
}
