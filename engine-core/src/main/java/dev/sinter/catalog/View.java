package dev.sinter.catalog;

import dev.sinter.SinterException;
import dev.sinter.context.Dialect;
import dev.sinter.expression.Attribute;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A named query. It is analyzed afresh wherever it is read, so it sees its tables as they are then.
 *
 * @param query the definition: unresolved if it came from SQL, analyzed if from a DataFrame
 * @param queryColumns the names that the query's columns had when the view was made, by which they are found again
 * @param schema the view's own columns
 * @param dialect the time zone and the mode in which the definition is read
 * @param functions the names of the functions that the session had registered when the view was made
 * @param currentSchema the schema that was current then, in which the definition's names are looked up
 * @param absent the temporary views and functions that it could have meant but that did not exist then. If they come later,
 *     they hide nothing from it. A function is named as by {@link Routine#amongViews}
 */
public record View(
        LogicalPlan query,
        List<String> queryColumns,
        Schema schema,
        Dialect dialect,
        Set<String> functions,
        String currentSchema,
        Set<EntryName> absent) {
    /** A view of a query whose analyzed form has the given output. With no {@code aliases}, columns keep their names. */
    public static View of(LogicalPlan query, List<Attribute> output, List<String> aliases, Dialect dialect) {
        if (!aliases.isEmpty() && aliases.size() != output.size()) {
            throw new SinterException(
                    "21S01", "The view names " + aliases.size() + " columns, but its query has " + output.size());
        }
        List<String> queryColumns = new ArrayList<>();
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < output.size(); i++) {
            Attribute column = output.get(i);
            queryColumns.add(column.name());
            fields.add(
                    new Field(aliases.isEmpty() ? column.name() : aliases.get(i), column.type(), true, column.limit()));
        }
        return new View(
                query,
                List.copyOf(queryColumns),
                new Schema(fields),
                dialect,
                Set.of(),
                Catalog.DEFAULT_SCHEMA,
                Set.of());
    }

    /** This view as one that was made when functions of these names were registered. */
    public View seeing(Set<String> registered) {
        return new View(query, queryColumns, schema, dialect, registered, currentSchema, absent);
    }

    /** This view as one that was made while a schema was current. */
    public View madeIn(String current) {
        return new View(query, queryColumns, schema, dialect, functions, current, absent);
    }

    /** This view as one that was made while these temporary names were free. */
    public View madeWithout(Set<EntryName> free) {
        return new View(query, queryColumns, schema, dialect, functions, currentSchema, free);
    }

    /** Another query that is read as this one is. */
    public View withQuery(LogicalPlan other) {
        return new View(other, queryColumns, schema, dialect, functions, currentSchema, absent);
    }
}
