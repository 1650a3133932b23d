package dev.sinter.optimizer;

import dev.sinter.SinterException;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.InputFile;
import dev.sinter.expression.NamedExpression;
import dev.sinter.plan.Filter;
import dev.sinter.plan.Generate;
import dev.sinter.plan.Limit;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.Scan;
import dev.sinter.plan.Sort;
import dev.sinter.table.TableSource;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Makes each {@link InputFile} a column that the scan below gives, and the operators in between pass on. */
final class ScanFileProperties {
    private final InputFile wanted;
    private final Attribute column;

    private ScanFileProperties(InputFile wanted) {
        this.wanted = wanted;
        this.column = new Attribute(wanted.property().field().name(), wanted.type());
    }

    /** An operator whose expressions have a column in place of each property, with the output that it had. */
    static LogicalPlan resolve(LogicalPlan operator) {
        Set<InputFile> properties = new LinkedHashSet<>();
        for (Expression expression : operator.expressions()) {
            properties.addAll(expression.collect(InputFile.class));
        }
        LogicalPlan resolved = operator;
        for (InputFile wanted : properties) {
            ScanFileProperties one = new ScanFileProperties(wanted);
            resolved = one.withColumnBelow(resolved)
                    .transformExpressionsUp(node -> node.equals(wanted) ? one.column : node);
        }
        return resolved.output().equals(operator.output()) ? resolved : new Project(operator.output(), resolved);
    }

    private LogicalPlan withColumnBelow(LogicalPlan operator) {
        if (operator.children().size() != 1) {
            throw refusal();
        }
        return operator.mapChildren(this::withColumn);
    }

    private LogicalPlan withColumn(LogicalPlan plan) {
        TableSource wider = plan instanceof Scan leaf ? leaf.source().with(wanted.property()) : null;
        if (wider != null && plan instanceof Scan scan) {
            List<Integer> ordinals = new ArrayList<>(scan.ordinals());
            List<Attribute> output = new ArrayList<>(scan.output());
            for (int i = scan.source().schema().size(); i < wider.schema().size(); i++) {
                ordinals.add(i);
                output.add(new Attribute(
                        wider.schema().field(i).name(), wider.schema().field(i).type()));
            }
            Attribute value = output.get(ordinals.indexOf(wider.ordinalOf(wanted.property())));
            return extended(plan.output(), value, new Scan(scan.name(), wider, ordinals, output).at(scan.origin()));
        }
        if (plan.children().isEmpty()) {
            return extended(plan.output(), wanted.withoutFile(), plan);
        }
        if (plan instanceof Project project && project.role() == Project.Role.PLAIN) {
            return new Project(LogicalPlan.concat(project.columns(), List.of(column)), withColumn(project.child(0)));
        }
        if (plan instanceof Filter || plan instanceof Sort || plan instanceof Limit || plan instanceof Generate) {
            return withColumnBelow(plan);
        }
        throw refusal();
    }

    private LogicalPlan extended(List<Attribute> kept, Expression value, LogicalPlan input) {
        return new Project(LogicalPlan.<NamedExpression>concat(kept, List.of(column.defineAs(value))), input);
    }

    private SinterException refusal() {
        return SinterException.unsupported(
                wanted.sql() + " above a join, union or aggregate; select it from the files in a subquery");
    }
}
