package dev.sinter.printer;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.SubqueryExpression;

/** What an expression needs to know of the place where it is printed. */
interface PrintScope {
    /** A column of this query or of one around it, as an operand. It is qualified, so no other name can capture it. */
    String column(Attribute attribute);

    /** A whole scalar, EXISTS or IN subquery, as an operand. */
    String subquery(SubqueryExpression subquery);

    /** A name that needs no quotes and that nothing else in the statement has, such as {@code x1} for {@code x}. */
    String freshName(String prefix);

    Spelling spelling();
}
