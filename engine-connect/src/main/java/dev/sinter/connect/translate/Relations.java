package dev.sinter.connect.translate;

import dev.sinter.DataFrame;
import dev.sinter.SinterException;
import dev.sinter.connect.client.ClientSession;
import dev.sinter.connect.proto.Relation;
import dev.sinter.connect.source.CatalogCalls;
import dev.sinter.connect.source.LocalData;
import dev.sinter.connect.source.Reads;

/** Makes the DataFrame of each kind of relation. */
final class Relations {
    private final Translation translation;

    Relations(Translation translation) {
        this.translation = translation;
    }

    DataFrame translate(Relation relation) {
        ClientSession client = translation.client();
        return switch (relation.getRelTypeCase()) {
            case READ -> Reads.of(client, relation.getRead());
            case PARSE -> Reads.parsed(translation.relation(relation.getParse().getInput()), relation.getParse());
            case CATALOG -> CatalogCalls.run(client, relation.getCatalog());
            case LOCAL_RELATION, CACHED_LOCAL_RELATION, CHUNKED_CACHED_LOCAL_RELATION -> LocalData.of(client, relation);
            case SQL -> SqlRelations.translate(translation, relation.getSql());
            default -> throw SinterException.unsupported("the relation " + relation.getRelTypeCase());
        };
    }
}
