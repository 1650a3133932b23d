package dev.sinter.printer;

import dev.sinter.context.Dialect;
import dev.sinter.expression.Expression;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.TableRelation;
import dev.sinter.text.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How a caller wants parts of a plan written, where it knows better than the printer. Null leaves a part to it. */
public interface Spelling {
    /** Leaves everything to the printer. */
    Spelling DEFAULT = new Spelling() {};

    /**
     * Something that can stand after FROM and before an alias: a quoted name, a call, or a query in parentheses.
     *
     * @param columns its unquoted name for each output column of the operator that it stands for
     */
    record Source(String sql, List<String> columns) {
        /** A table or view whose columns are named as an operator's are, or as those of its table. */
        public static Source named(List<String> name, LogicalPlan operator) {
            List<String> columns = new ArrayList<>();
            for (int i = 0; i < operator.output().size(); i++) {
                // A query's column aliases rename a relation's attributes.
                columns.add(
                        operator instanceof TableRelation relation
                                ? relation.table().schema().field(i).name()
                                : operator.output().get(i).name());
            }
            return new Source(Names.quote(name), columns);
        }
    }

    /** The time zone and the mode in which the text will be read. What would mean something else there is refused. */
    default @Nullable Dialect dialect() {
        return null;
    }

    /** Is asked about every operator, parents first. An answer stands for the operator and all that is below it. */
    default @Nullable Source relation(LogicalPlan operator) {
        return null;
    }

    /** Is asked about every operator that has no {@link #relation}: a plan with the same output, to print instead. */
    default @Nullable LogicalPlan replacement(LogicalPlan operator) {
        return null;
    }

    /**
     * Is asked about every expression, parents first. An answer must be usable as an operand, as a call is.
     *
     * @param operands prints another expression, such as an argument
     */
    default @Nullable String expression(Expression expression, Function<Expression, String> operands) {
        return null;
    }

    /** Is asked about each call of a built-in function that has no {@link #expression}, with its arguments as cast. */
    default @Nullable String call(String name, List<Expression> arguments, Function<Expression, String> operands) {
        return null;
    }
}
