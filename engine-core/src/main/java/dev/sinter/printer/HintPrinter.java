package dev.sinter.printer;

import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.NamedExpression;
import dev.sinter.plan.Hint;
import dev.sinter.plan.Hinted;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.printer.QueryBlock.Stage;
import dev.sinter.text.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Carries hints over, each on the rows that it was given for. */
final class HintPrinter {
    private HintPrinter() {}

    static QueryBlock print(Hinted hinted, QueryBlock input) {
        return hinted.hint().isForJoin() ? forJoin(hinted.hint(), input) : forPartitions(hinted, input);
    }

    private static QueryBlock forJoin(Hint hint, QueryBlock input) {
        QueryBlock block =
                input.stage() == Stage.FROM && input.alias() != null && !input.hasHints() ? input : input.nested();
        block.hint(hint + "(" + block.alias() + ")");
        return block;
    }

    /** Such a hint acts on the select list, before ORDER BY and LIMIT, and names its keys as that list does. */
    private static QueryBlock forPartitions(Hinted hinted, QueryBlock input) {
        QueryBlock block = hinted.hint() == Hint.REPARTITION ? input.unordered() : input;
        if (!block.order().isEmpty() || block.hasHints()) {
            block = block.nested();
        }
        List<Alias> keys = new ArrayList<>();
        for (Expression key : hinted.expressions()) {
            keys.add(new Alias(key, "key"));
        }
        block = block.open(keys.isEmpty() ? Stage.WINDOW : Stage.WHERE, keys);
        block.define(keys);
        List<Attribute> columns = LogicalPlan.concat(NamedExpression.attributesOf(keys), List.copyOf(block.output()));
        StringJoiner parameters = new StringJoiner(", ", "(", ")").setEmptyValue("");
        if (hinted.partitions() > 0) {
            parameters.add(String.valueOf(hinted.partitions()));
        }
        for (String name : InnerNames.of(columns.subList(0, keys.size()))) {
            parameters.add(Names.quote(name));
        }
        block.hint(hinted.hint() + parameters.toString());
        return block.output(columns).nested();
    }
}
