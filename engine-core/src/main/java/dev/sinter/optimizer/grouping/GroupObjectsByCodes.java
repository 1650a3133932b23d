package dev.sinter.optimizer.grouping;

import dev.sinter.encoding.TextCodes;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Coalesce;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.NamedExpression;
import dev.sinter.plan.Aggregate;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.rule.BottomUpRule;
import dev.sinter.rule.NodeKinds;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Groups many objects by numbers that stand for a String field, so that a string is encoded once for each group and
 * not once for each row. The strings that get no number are grouped as themselves.
 *
 * <pre>
 *                                     Project [coalesce(text(code), rest) AS city]
 * Aggregate [city]                 =>   Aggregate [code, rest]
 *   SerializeFromObject [o.city]          SerializeFromObject [codeOf(o.city) AS code, if(code < 0, o.city) AS rest]
 * </pre>
 */
public final class GroupObjectsByCodes extends BottomUpRule<LogicalPlan> {
    private static final long MIN_ROWS = 10_000;

    public GroupObjectsByCodes() {
        super(NodeKinds.OBJECTS);
    }

    @Override
    protected LogicalPlan rewrite(LogicalPlan plan) {
        if (!(plan instanceof Aggregate aggregate
                && aggregate.child() instanceof Project source
                && source.role() == Project.Role.SERIALIZE
                && aggregate.groupingSets() == null
                && source.maxRows() >= MIN_ROWS)) {
            return plan;
        }
        Map<Attribute, Expression> definitions = source.definitions();
        List<NamedExpression> fields = new ArrayList<>(source.columns());
        List<NamedExpression> keys = new ArrayList<>();
        List<NamedExpression> output = new ArrayList<>();
        for (NamedExpression key : aggregate.keys()) {
            Expression read = key.unaliased() instanceof Attribute column ? definitions.get(column) : null;
            TextCodes codes = new TextCodes();
            Expression code = read == null ? null : codes.codeOf(read);
            if (read == null || code == null) {
                keys.add(key);
                output.add(key.toAttribute());
                continue;
            }
            Expression uncoded = new Comparison(Comparison.Operator.LESS, code, Literal.of(0));
            Alias coded = new Alias(code, key.name() + "Code");
            Alias rest = new Alias(new CaseWhen(List.of(uncoded, read, Literal.nullOf(read.type()))), key.name());
            fields.addAll(List.of(coded, rest));
            keys.addAll(List.of(coded.toAttribute(), rest.toAttribute()));
            Expression text = new Coalesce(List.of(codes.textOf(coded.toAttribute()), rest.toAttribute()));
            output.add(key.toAttribute().defineAs(text));
        }
        if (keys.size() == aggregate.keys().size()) {
            return plan;
        }
        output.addAll(NamedExpression.attributesOf(aggregate.aggregates()));
        Project input = new Project(fields, source.child(), Project.Role.SERIALIZE);
        return new Project(output, new Aggregate(keys, aggregate.aggregates(), input));
    }
}
