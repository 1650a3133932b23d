package dev.sinter.parser;

import dev.sinter.command.PartitionValue;
import dev.sinter.parser.grammar.SinterParser.PartitionValueContext;
import dev.sinter.parser.grammar.SinterParser.PartitionValuesContext;
import dev.sinter.text.Names;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds PARTITION clauses. One that is absent has no values. */
record PartitionBuilder(SqlText text, QueryBuilder queries) {
    /** A clause in which a column may lack its value. */
    List<PartitionValue> some(@Nullable PartitionValuesContext clause) {
        List<PartitionValue> values = new ArrayList<>();
        for (PartitionValueContext column :
                clause == null ? List.<PartitionValueContext>of() : clause.partitionValue()) {
            // As a difference, 2024-01-01 would name the partition 2022. Spark refuses it too.
            if (column.expression() != null && column.expression().getText().matches("\\d{4}([-/]\\d\\d){1,2}")) {
                throw text.syntaxError(column, "Syntax error: a partition's date needs quotes");
            }
            values.add(new PartitionValue(
                    Identifiers.name(column.word()), queries.expressions().optional(column.expression())));
        }
        return values;
    }

    /** A clause in which each column has a value. */
    List<PartitionValue> fixed(@Nullable PartitionValuesContext clause) {
        List<PartitionValue> values = some(clause);
        for (PartitionValue value : values) {
            if (clause != null && value.value() == null) {
                throw text.syntaxError(clause, "Syntax error: " + Names.quote(value.column()) + " needs a value");
            }
        }
        return values;
    }
}
