package dev.sinter.connect.source;

import dev.sinter.DataFrame;
import dev.sinter.SinterException;
import dev.sinter.connect.client.ClientSession;
import dev.sinter.connect.proto.Catalog;

/** The methods of {@code spark.catalog}, which run at once and give their results as rows. */
public final class CatalogCalls {
    private CatalogCalls() {}

    public static DataFrame run(ClientSession client, Catalog call) {
        throw SinterException.unsupported("the catalog");
    }
}
