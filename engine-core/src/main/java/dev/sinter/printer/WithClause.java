package dev.sinter.printer;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** The definitions that go before one query. Each comes after those that it reads. */
final class WithClause {
    private final Statement statement;
    private final List<String> definitions = new ArrayList<>();
    private final Map<Object, DerivedTable> repeated = new HashMap<>();

    WithClause(Statement statement) {
        this.statement = statement;
    }

    DerivedTable define(QueryBlock block) {
        return block.derived(this::add, 0);
    }

    /** The definition of a repeated plan, which is printed at its first use. */
    DerivedTable once(Object identity, Supplier<QueryBlock> printing) {
        DerivedTable table = repeated.get(identity);
        if (table == null) {
            table = define(printing.get());
            repeated.put(identity, table);
        }
        return table;
    }

    /** Defines a query, and gives its name. */
    String add(String query) {
        String name = statement.freshName("cte");
        definitions.add(name + " AS (" + query + ")");
        return name;
    }

    String before(String query) {
        return definitions.isEmpty() ? query : "WITH " + String.join(",\n", definitions) + "\n" + query;
    }
}
