package dev.sinter;

import dev.sinter.context.DeepStack;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.NamedExpression;
import dev.sinter.plan.Filter;
import dev.sinter.plan.Limit;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.Sort;
import dev.sinter.plan.TableRelation;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The schema under which a plan's rows are stored, in which a table's NOT NULL columns stay so through steps that cannot add a NULL to them. */
final class DeclaredSchema {
    private DeclaredSchema() {}

    static Schema of(LogicalPlan analyzed) {
        Set<Attribute> required = required(analyzed);
        List<Field> fields = new ArrayList<>();
        for (Attribute column : analyzed.output()) {
            fields.add(new Field(column.name(), column.type(), !required.contains(column)));
        }
        return new Schema(fields);
    }

    private static Set<Attribute> required(LogicalPlan plan) {
        if (plan.needsDeepStack()) {
            return DeepStack.call(() -> required(plan));
        }
        if (plan instanceof Filter || plan instanceof Sort || plan instanceof Limit) {
            return required(plan.child(0));
        }
        Set<Attribute> required = new HashSet<>();
        if (plan instanceof TableRelation relation) {
            Schema schema = relation.table().schema();
            for (int i = 0; i < schema.size(); i++) {
                if (!schema.field(i).nullable()) {
                    required.add(plan.output().get(i));
                }
            }
        } else if (plan instanceof Project project) {
            Set<Attribute> below = required(project.child(0));
            for (NamedExpression item : project.columns()) {
                if (item.unaliased() instanceof Attribute column && below.contains(column)) {
                    required.add(item.toAttribute());
                }
            }
        }
        return required;
    }
}
