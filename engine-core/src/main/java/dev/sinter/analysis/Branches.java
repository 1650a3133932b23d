package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.cast.Casts;
import dev.sinter.coercion.Coercion;
import dev.sinter.context.Dialect;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Expression;
import dev.sinter.tree.TreeNode;
import dev.sinter.types.DataType;
import java.util.ArrayList;
import java.util.List;

/** Brings the alternatives of a conditional expression to one type. */
final class Branches {
    private Branches() {}

    /** Takes the children of a {@link CaseWhen}. */
    static Expression caseWhen(List<Expression> children, Dialect dialect) {
        List<Expression> values = new ArrayList<>();
        for (int i = 1; i < children.size(); i += 2) {
            values.add(children.get(i));
        }
        values.add(children.get(children.size() - 1));
        values = widen(values, "CASE", dialect);
        List<Expression> coerced = new ArrayList<>();
        for (int branch = 0; branch < values.size() - 1; branch++) {
            coerced.add(Conditions.of(children.get(2 * branch), "WHEN", "42K09"));
            coerced.add(values.get(branch));
        }
        coerced.add(values.get(values.size() - 1));
        return new CaseWhen(coerced);
    }

    static List<Expression> widen(List<Expression> values, String construct, Dialect dialect) {
        List<DataType> types = Expression.typesOf(values);
        DataType common = Coercion.commonType(types, dialect);
        if (common == null) {
            throw new SinterException(
                            "42K09",
                            "The values of " + construct + " have no common type: "
                                    + types.stream()
                                            .map(DataType::sql)
                                            .distinct()
                                            .toList())
                    .named("DATATYPE_MISMATCH.DATA_DIFF_TYPES");
        }
        return TreeNode.map(values, value -> Casts.to(value, common, dialect));
    }
}
