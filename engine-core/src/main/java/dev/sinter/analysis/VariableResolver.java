package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.Variable;
import dev.sinter.catalog.Variables;
import dev.sinter.expression.Expression;
import dev.sinter.function.collection.StructFunctions;
import dev.sinter.text.Names;
import dev.sinter.types.Layout;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives a name that is no column the value that its variable has now, as a literal. */
final class VariableResolver {
    /** As in {@code system.session.name}. */
    private static final int LONGEST_NAME = 3;

    private VariableResolver() {}

    /** The variable of a name, or a field inside it, or null if there is none. */
    static @Nullable Expression find(List<String> name, Scope scope) {
        Variables variables = scope.environment().catalog().variables();
        for (int length = Math.min(name.size(), LONGEST_NAME); length > 0; length--) {
            Variable variable = variables.read(name.subList(0, length));
            if (variable != null
                    && (length == name.size() || variable.value().type().layout() == Layout.NESTED)) {
                checkVisible(variable, scope.environment());
                Expression value = variable.value();
                for (String field : name.subList(length, name.size())) {
                    value = StructFunctions.member(value, field, scope.functionContext());
                }
                return value;
            }
        }
        return null;
    }

    private static void checkVisible(Variable variable, AnalysisContext environment) {
        for (CatalogEntry view : environment.views()) {
            if (!view.temporary()) {
                throw new SinterException(
                        "42K0F",
                        "A view that is not temporary cannot read the variable " + Names.quote(variable.name()));
            }
        }
    }
}
