package dev.sinter.printer;

import dev.sinter.SinterException;
import dev.sinter.expression.Alias;
import dev.sinter.expression.And;
import dev.sinter.expression.Exists;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.NamedExpression;
import dev.sinter.expression.ScalarSubquery;
import dev.sinter.expression.SubqueryExpression;
import dev.sinter.plan.Filter;
import dev.sinter.plan.Join;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LateralJoin;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Prints joins. A chain of them that leans left is one FROM clause. */
final class JoinPrinter {
    private JoinPrinter() {}

    static QueryBlock print(Join join, PlanPrinter printer) {
        if (join.exists() != null) {
            Alias exists = join.exists().defineAs(new Exists(new Filter(join.condition(), join.right())));
            return printer.print(new Project(
                    LogicalPlan.<NamedExpression>concat(join.left().output(), List.of(exists)), join.left()));
        }
        if (mustWait(join.condition(), join)) {
            return printer.print(filteredAfterwards(join));
        }
        QueryBlock block = side(printer.print(join.left()));
        QueryBlock right = side(printer.print(join.right()));
        boolean cross = join.type() == JoinType.INNER && join.condition().equals(Literal.TRUE);
        block.join(cross ? "CROSS JOIN" : words(join.type()), right.alias() == null ? right.nested() : right);
        if (!cross) {
            block.on(block.condition(join.condition()));
        }
        return block;
    }

    /** After ON, Spark takes only a deterministic condition, no correlated scalar subquery, and no other that reads both sides. */
    private static boolean mustWait(Expression condition, Join join) {
        return !condition.deterministic()
                || (join.type() == JoinType.INNER && condition.exists(node -> isMisplaced(node, join)));
    }

    private static boolean isMisplaced(Expression node, Join join) {
        return node instanceof ScalarSubquery scalar
                ? scalar.isCorrelated()
                : node instanceof SubqueryExpression
                        && !Collections.disjoint(node.references(), join.left().outputSet())
                        && !Collections.disjoint(node.references(), join.right().outputSet());
    }

    private static LogicalPlan filteredAfterwards(Join join) {
        if (join.type() != JoinType.INNER) {
            throw SinterException.unsupported(
                    "a condition that is not deterministic in a " + words(join.type()) + " in Spark SQL");
        }
        List<Expression> kept = new ArrayList<>();
        List<Expression> later = new ArrayList<>();
        for (Expression conjunct : And.conjunctsOf(join.condition())) {
            (later.isEmpty() && !mustWait(conjunct, join) ? kept : later).add(conjunct);
        }
        return new Filter(And.of(later), join.with(join.left(), join.right(), And.of(kept)));
    }

    static QueryBlock print(LateralJoin join, PlanPrinter printer) {
        QueryBlock block = side(printer.print(join.left()));
        PlanPrinter inner = printer.inside(block);
        QueryBlock rows = inner.print(join.right()).unordered();
        QueryBlock right = rows.derived(query -> "(" + inner.complete(query) + ")", rows.depth() + 1)
                .read(printer, rows.output());
        block.join(words(join.type()) + " LATERAL", right);
        block.on("TRUE");
        return block;
    }

    private static QueryBlock side(QueryBlock input) {
        QueryBlock block = input.unordered();
        return block.isJoinable() ? block : block.nested();
    }

    private static String words(JoinType type) {
        return switch (type) {
            case INNER -> "JOIN";
            case LEFT_OUTER -> "LEFT JOIN";
            case RIGHT_OUTER -> "RIGHT JOIN";
            case FULL_OUTER -> "FULL JOIN";
            case LEFT_SEMI -> "LEFT SEMI JOIN";
            case LEFT_ANTI -> "LEFT ANTI JOIN";
            case EXISTENCE, LEFT_SINGLE -> throw SinterException.unsupported("printing a " + type + " join as SQL");
        };
    }
}
