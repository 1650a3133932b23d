package dev.sinter.printer;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.SortOrder;
import dev.sinter.printer.QueryBlock.Kind;
import dev.sinter.tree.TreeNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A finished block, as other blocks read it.
 *
 * @param source the query in parentheses, or its name in the WITH clause
 * @param columns the output, and then the keys of the order that are not in it
 * @param names the name of each of {@code columns}
 * @param order what its readers must keep
 */
record DerivedTable(
        String source,
        List<Attribute> columns,
        List<String> names,
        List<Attribute> output,
        List<SortOrder> order,
        int depth) {
    /** A new block over it, in which some attributes stand for its output by position. */
    QueryBlock read(PlanPrinter printer, List<Attribute> attributes) {
        Map<Attribute, Attribute> renamed = new HashMap<>();
        for (int i = 0; i < output.size(); i++) {
            renamed.put(output.get(i), attributes.get(i));
        }
        List<Attribute> own = TreeNode.map(columns, column -> renamed.computeIfAbsent(column, Attribute::withNewId));
        QueryBlock block = QueryBlock.reading(printer, source, names, own);
        for (int i = 0; i < output.size(); i++) {
            // One column may stand at two positions, for which this reader has two attributes.
            block.define(attributes.get(i), block.column(own(renamed, output.get(i))), Kind.STORED);
        }
        block.inherit(SortOrder.mapKeys(order, key -> own(renamed, key)), depth);
        return block.output(attributes);
    }

    private static Attribute own(Map<Attribute, Attribute> renamed, Expression column) {
        return Objects.requireNonNull(renamed.get(column));
    }
}
