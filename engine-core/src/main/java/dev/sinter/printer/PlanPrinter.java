package dev.sinter.printer;

import dev.sinter.SinterException;
import dev.sinter.expression.Attribute;
import dev.sinter.plan.Filter;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.TableRelation;
import dev.sinter.printer.QueryBlock.Stage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the operators of one query or subquery into blocks, from the leaves up. */
final class PlanPrinter {
    private final Statement statement;
    private final @Nullable PrintScope outer;

    PlanPrinter(Statement statement, @Nullable PrintScope outer) {
        this.statement = statement;
        this.outer = outer;
    }

    Statement statement() {
        return statement;
    }

    /** The printer of a subquery, which may read the columns of a scope. */
    PlanPrinter inside(PrintScope scope) {
        return new PlanPrinter(statement, scope);
    }

    String outerColumn(Attribute attribute) {
        if (outer == null) {
            throw SinterException.internal("No operator gives the column " + attribute);
        }
        return outer.column(attribute);
    }

    /** A block whose output is the plan's. */
    QueryBlock print(LogicalPlan plan) {
        Spelling.Source source = statement.spelling().relation(plan);
        if (source == null && plan instanceof TableRelation table) {
            source = Spelling.Source.named(List.of(table.name()), table);
        }
        if (source != null) {
            return QueryBlock.reading(this, source.sql(), source.columns(), plan.output());
        }
        return operator(plan).output(plan.output());
    }

    private QueryBlock operator(LogicalPlan plan) {
        if (plan instanceof Project project) {
            QueryBlock block = print(project.child()).open(Stage.WHERE, project.columns());
            block.define(project.columns());
            return block;
        }
        if (plan instanceof Filter filter) {
            QueryBlock block = print(filter.child()).open(Stage.WHERE, filter.expressions());
            block.filter(block.sql(filter.condition()));
            return block;
        }
        if (plan instanceof LocalRelation rows && rows.output().isEmpty() && rows.rows().size == 1) {
            return new QueryBlock(this);
        }
        throw SinterException.unsupported("printing " + plan.getClass().getSimpleName() + " as SQL");
    }
}
