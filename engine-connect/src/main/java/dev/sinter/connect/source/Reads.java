package dev.sinter.connect.source;

import dev.sinter.DataFrame;
import dev.sinter.SinterException;
import dev.sinter.connect.client.ClientSession;
import dev.sinter.connect.proto.Parse;
import dev.sinter.connect.proto.Read;

/** Tables, files, and text that is parsed as a file would be. */
public final class Reads {
    private Reads() {}

    public static DataFrame of(ClientSession client, Read read) {
        throw SinterException.unsupported("reading");
    }

    public static DataFrame parsed(DataFrame text, Parse parse) {
        throw SinterException.unsupported("reading");
    }
}
