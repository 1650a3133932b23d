package dev.sinter.connect.translate;

import dev.sinter.Column;
import dev.sinter.DataFrame;
import dev.sinter.Functions;
import dev.sinter.connect.proto.Expression;
import java.util.List;

/** The expressions that may name a DataFrame by its plan id: columns, stars and subqueries. */
final class PlanReferences {
    private PlanReferences() {}

    static Column translate(Translation translation, Expression expression, List<DataFrame> inputs) {
        if (expression.hasUnresolvedStar()) {
            Expression.UnresolvedStar star = expression.getUnresolvedStar();
            return star.hasPlanId()
                    ? translation.withPlanId(star.getPlanId()).col("*")
                    : Functions.col(star.hasUnparsedTarget() ? star.getUnparsedTarget() : "*");
        }
        Expression.UnresolvedAttribute name = expression.getUnresolvedAttribute();
        return name.hasPlanId() && !inputs.isEmpty()
                ? translation.withPlanId(name.getPlanId()).col(name.getUnparsedIdentifier())
                : Functions.col(name.getUnparsedIdentifier());
    }
}
