package dev.sinter.connect.translate;

import dev.sinter.DataFrame;
import dev.sinter.connect.proto.SQL;

/** SQL text with its parameters. */
final class SqlRelations {
    private SqlRelations() {}

    static DataFrame translate(Translation translation, SQL sql) {
        return translation.client().session().sql(sql.getQuery());
    }
}
