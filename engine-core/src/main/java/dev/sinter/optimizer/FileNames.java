package dev.sinter.optimizer;

import dev.sinter.SinterException;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.InputFileName;
import dev.sinter.expression.Literal;
import dev.sinter.expression.NamedExpression;
import dev.sinter.plan.Filter;
import dev.sinter.plan.Generate;
import dev.sinter.plan.Limit;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.Scan;
import dev.sinter.plan.Sort;
import dev.sinter.table.TableSource;
import dev.sinter.types.AtomicType;
import java.util.ArrayList;
import java.util.List;

/** Makes {@code input_file_name()} a column that the scan below gives, and the operators in between pass on. */
final class FileNames {
    private FileNames() {}

    /** An operator whose expressions have the column in place of each call, with the output that it had. */
    static LogicalPlan resolve(LogicalPlan operator) {
        Attribute column = new Attribute("input_file_name", AtomicType.STRING);
        LogicalPlan resolved = withColumnBelow(operator, column)
                .transformExpressionsUp(node -> node instanceof InputFileName ? column : node);
        return resolved.output().equals(operator.output()) ? resolved : new Project(operator.output(), resolved);
    }

    private static LogicalPlan withColumnBelow(LogicalPlan operator, Attribute column) {
        if (operator.children().size() != 1) {
            throw refusal();
        }
        return operator.mapChildren(child -> withColumn(child, column));
    }

    private static LogicalPlan withColumn(LogicalPlan plan, Attribute column) {
        TableSource named = plan instanceof Scan leaf ? leaf.source().withFileNames() : null;
        if (named != null && plan instanceof Scan scan) {
            int last = named.schema().size() - 1;
            int known = scan.ordinals().indexOf(last);
            if (named.equals(scan.source()) && known >= 0) {
                return extended(plan, scan.output().get(known), column);
            }
            List<Integer> ordinals = LogicalPlan.concat(scan.ordinals(), List.of(last));
            return new Scan(scan.name(), named, ordinals, LogicalPlan.concat(scan.output(), List.of(column)));
        }
        if (plan.children().isEmpty()) {
            return extended(plan, Literal.of(""), column);
        }
        if (plan instanceof Project project && project.role() == Project.Role.PLAIN) {
            List<NamedExpression> columns = new ArrayList<>(project.columns());
            columns.add(column);
            return new Project(columns, withColumn(project.child(0), column));
        }
        if (plan instanceof Filter || plan instanceof Sort || plan instanceof Limit || plan instanceof Generate) {
            return withColumnBelow(plan, column);
        }
        throw refusal();
    }

    private static LogicalPlan extended(LogicalPlan plan, Expression value, Attribute column) {
        List<NamedExpression> columns = new ArrayList<>(plan.output());
        columns.add(new Alias(value, column.name(), column.id()));
        return new Project(columns, plan);
    }

    private static SinterException refusal() {
        return SinterException.unsupported(
                "input_file_name() above a join, union or aggregate; select it from the files in a subquery");
    }
}
