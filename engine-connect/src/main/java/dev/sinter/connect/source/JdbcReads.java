package dev.sinter.connect.source;

import dev.sinter.DataFrame;
import dev.sinter.Internals;
import dev.sinter.SinterException;
import dev.sinter.connect.client.ClientSession;
import dev.sinter.connect.proto.Relation;
import dev.sinter.plan.TableRelation;
import dev.sinter.table.Table;
import dev.sinter.table.TableSource;
import dev.sinter.types.Schema;
import java.util.function.Supplier;

/**
 * A read through JDBC loads all rows, and a client asks for a DataFrame's columns again and again. So the columns of its
 * last load answer those questions.
 */
public final class JdbcReads {
    private JdbcReads() {}

    /** Loads the rows, so that a write to their table cannot come first. */
    public static DataFrame loaded(ClientSession client, Relation relation) {
        DataFrame rows = Reads.of(client, relation.getRead());
        client.kept().noteColumns(relation, tableOf(rows).schema());
        return rows;
    }

    /** Loads the rows only if the columns are not known yet, or depend on a query, as those of a pivot do. */
    public static DataFrame described(ClientSession client, Relation relation) {
        Schema known = client.kept().columnsOf(relation);
        if (known == null) {
            return loaded(client, relation);
        }
        Table table = new Postponed(known, () -> tableOf(loaded(client, relation)));
        return Internals.source(client.session(), TableRelation.of("jdbc", table));
    }

    private static Table tableOf(DataFrame loaded) {
        return ((TableRelation) Internals.plan(loaded)).table();
    }

    private record Postponed(Schema schema, Supplier<Table> load) implements Table {
        @Override
        public TableSource snapshot() {
            Table table = load.get();
            if (!table.schema().equals(schema)) {
                throw new SinterException(
                        "51024", "The columns that JDBC gives have changed since they were last read");
            }
            return table.snapshot();
        }
    }
}
