package dev.sinter.parser;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.UnresolvedAttribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import java.util.List;

/** The calls whose first argument is a bare unit of time, as in {@code dateadd(DAY, 1, t)}. */
final class UnitCalls {
    private UnitCalls() {}

    /** Whether a function takes a unit when it has three arguments. */
    static boolean takesUnit(String name) {
        return switch (name) {
            case "timestampadd", "dateadd", "date_add", "timestampdiff", "datediff", "date_diff", "timediff" -> true;
            default -> false;
        };
    }

    static String function(String name) {
        return name.endsWith("add") ? "timestampadd" : "timestampdiff";
    }

    /** The arguments with the unit as a string, so that it is not taken for a column. */
    static List<Expression> arguments(String name, List<Expression> written) {
        if (!(written.get(0) instanceof UnresolvedAttribute unit)
                || unit.parts().size() != 1) {
            throw new SinterException("22023", "The unit of " + name + " is a word without quotes, such as DAY")
                    .named("INVALID_PARAMETER_VALUE.DATETIME_UNIT")
                    .at(written.get(0).origin());
        }
        return List.of(Literal.of(unit.name()), written.get(1), written.get(2));
    }
}
