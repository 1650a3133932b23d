package dev.sinter.command;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.UnresolvedChange;
import dev.sinter.analysis.unresolved.UnresolvedFile;
import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.TableDefinition;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Expression;
import dev.sinter.table.Table;
import dev.sinter.text.Names;
import dev.sinter.transaction.Transaction;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The table of an UPDATE, a DELETE or a MERGE, once it has been looked up. */
record ChangeTarget(TableName name, Table table, TableDefinition definition, List<String> qualifier) {
    /** Spark cannot update a table of these, and neither can Sinter once it has a path or a warehouse. */
    private static final Set<String> PLAIN_FORMATS = Set.of("avro", "csv", "hive", "json", "orc", "parquet", "text");

    /** Refuses what cannot change single rows. */
    static ChangeTarget of(TableName name, String statement, Environment session) {
        Catalog catalog = session.catalog();
        if (name.opened() == null
                && catalog.find(name.parts()) == null
                && (UnresolvedFile.isPath(name.parts()) || catalog.isExternal(name.parts()))) {
            throw name.cannotChangeRows(statement);
        }
        CatalogEntry entry = name.getFrom(catalog);
        Table table = name.tableOf(entry, statement);
        if (table.withRowIds() == null) {
            throw name.cannotChangeRows(statement);
        }
        String provider = entry.definition().storage().provider();
        if (provider != null && PLAIN_FORMATS.contains(Names.key(provider)) && !statement.equals("DELETE")) {
            throw SinterException.unsupported(statement + " of " + name + ", which is declared as plain `" + provider
                            + "` files; declare it USING delta, or without a format")
                    .named("UNSUPPORTED_FEATURE.TABLE_OPERATION")
                    .at(name.origin());
        }
        return new ChangeTarget(name, table, entry.definition(), entry.qualifiedName());
    }

    /** As {@link #of}, for a transaction that has claimed the name and is to change the rows. */
    static ChangeTarget claim(TableName name, String statement, Environment session, Transaction transaction) {
        ChangeTarget target = of(name, statement, session);
        TableName.willChange(target.table.resource(), transaction);
        return target;
    }

    UnresolvedChange.Target forAnalysis(
            @Nullable String alias,
            boolean evolves,
            Schema oldColumns,
            Environment session,
            Cancellation cancellation) {
        DefaultValues values = new DefaultValues(definition.notes(), session, cancellation);
        Map<String, Expression> defaults = new HashMap<>();
        for (Field field : table.schema().fields()) {
            Expression value = values.of(field);
            if (value != null) {
                defaults.put(field.name(), value);
            }
        }
        return new UnresolvedChange.Target(
                qualifier.get(qualifier.size() - 1),
                Objects.requireNonNull(table.withRowIds()),
                table.schema(),
                alias == null ? qualifier : List.of(alias),
                defaults,
                evolves,
                oldColumns);
    }
}
