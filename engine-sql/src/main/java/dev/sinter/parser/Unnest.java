package dev.sinter.parser;

import dev.sinter.analysis.unresolved.UnresolvedArithmetic;
import dev.sinter.analysis.unresolved.UnresolvedAttribute;
import dev.sinter.analysis.unresolved.UnresolvedFunction;
import dev.sinter.analysis.unresolved.UnresolvedLambda;
import dev.sinter.analysis.unresolved.UnresolvedMember;
import dev.sinter.expression.Arithmetic;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import java.util.ArrayList;
import java.util.List;

/** UNNEST of arrays side by side, as the argument of the {@code inline} that does the same. */
final class Unnest {
    private Unnest() {}

    /** A shorter array is padded with NULLs, and a NULL one counts as empty. The ordinality starts at 1. */
    static Expression rows(List<Expression> arrays, boolean withOrdinality) {
        Expression element = new UnresolvedAttribute(List.of("element"));
        List<Expression> present = new ArrayList<>();
        List<Expression> fields = new ArrayList<>();
        for (int i = 0; i < arrays.size(); i++) {
            present.add(new UnresolvedFunction(
                    "coalesce", List.of(arrays.get(i), new UnresolvedFunction("array", List.of()))));
            fields.add(Literal.of(arrays.size() == 1 ? "col" : "col" + i));
            fields.add(new UnresolvedMember(element, String.valueOf(i)));
        }
        if (withOrdinality) {
            fields.add(Literal.of("ordinality"));
            fields.add(new UnresolvedArithmetic(
                    Arithmetic.Operator.ADD, new UnresolvedAttribute(List.of("position")), Literal.of(1L)));
        }
        Expression row =
                new UnresolvedLambda(List.of("element", "position"), new UnresolvedFunction("named_struct", fields));
        return new UnresolvedFunction("transform", List.of(new UnresolvedFunction("arrays_zip", present), row));
    }
}
