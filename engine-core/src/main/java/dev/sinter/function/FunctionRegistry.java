package dev.sinter.function;

import dev.sinter.SinterException;
import dev.sinter.catalog.Names;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Generator;
import dev.sinter.types.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;

/** Finds functions by name, in any case, and applies them to arguments. Thread-safe. */
public final class FunctionRegistry {
    private static final FunctionRegistry BUILT_IN = new FunctionRegistry(Families.builtIn());

    private final Map<String, Family> families = new HashMap<>();

    FunctionRegistry(List<Family> all) {
        for (Family family : all) {
            for (String name : family.names()) {
                if (families.put(name, family) != null) {
                    throw SinterException.internal("the function " + name + " is listed twice");
                }
            }
        }
    }

    public static FunctionRegistry builtIn() {
        return BUILT_IN;
    }

    public boolean contains(String name) {
        return families.containsKey(name.toLowerCase(Locale.ROOT));
    }

    /** Whether a name is an aggregate function's, which decides how the names in its arguments are looked up. */
    public boolean isAggregate(String name) {
        Family family = families.get(name.toLowerCase(Locale.ROOT));
        return family != null && family.aggregates();
    }

    /** Whether a name is a higher-order function's, among whose arguments may be a {@link Lambda}. */
    public boolean takesLambda(String name) {
        Family family = families.get(name.toLowerCase(Locale.ROOT));
        return family != null && family.takesLambdas();
    }

    /** Whether a name is that of a function which gives rows, and so resolves to a {@link Generator}. */
    public boolean isGenerator(String name) {
        Family family = families.get(name.toLowerCase(Locale.ROOT));
        return family != null && family.generates();
    }

    /** All names, in lower case and in order. */
    public Set<String> names() {
        return new TreeSet<>(families.keySet());
    }

    /** The signature, description and example of each overload of a function. */
    public List<SqlFunction> describe(String name) {
        List<SqlFunction> declarations = new ArrayList<>();
        for (Overload overload : overloads(name.toLowerCase(Locale.ROOT))) {
            declarations.add(overload.declaration());
        }
        return declarations;
    }

    /**
     * Applies a function to resolved arguments, casting them as it needs. The result is a scalar expression, an
     * aggregate call or a window function. {@code count} with no arguments is {@code count(*)}.
     */
    public Expression resolve(String name, List<Expression> arguments, FunctionContext context) {
        Arguments written = Arguments.written(name.toLowerCase(Locale.ROOT), arguments, context);
        List<Overload> overloads = overloads(written.name());
        if (!written.order().isEmpty() && !overloads.get(0).declaration().ordered()) {
            throw new SinterException("42000", written.name() + " does not take WITHIN GROUP");
        }
        List<DataType> given = Expression.typesOf(written.list());
        Overload best = null;
        List<DataType> bestTypes = given;
        int least = Integer.MAX_VALUE;
        boolean countFits = false;
        for (Overload overload : overloads) {
            if (overload.takes(given.size())) {
                countFits = true;
                List<DataType> accepted = overload.accept(given);
                int distance = accepted == null ? Integer.MAX_VALUE : Overload.distance(given, accepted);
                if (accepted != null && distance < least) {
                    best = overload;
                    bestTypes = accepted;
                    least = distance;
                }
            }
        }
        if (best != null) {
            return best.apply(written, bestTypes);
        }
        if (countFits) {
            throw written.mismatch(usage(overloads));
        }
        String count = given.size() + (given.size() == 1 ? " argument: " : " arguments: ");
        throw new SinterException("42605", "Cannot call " + written.name() + " with " + count + usage(overloads));
    }

    private List<Overload> overloads(String name) {
        Family family = families.get(name);
        if (family == null) {
            String feature = OmittedFunctions.featureOf(name);
            if (feature != null) {
                throw SinterException.unsupported(feature + " (the function " + Names.quote(name) + ")");
            }
            throw new SinterException(
                    "42883", "There is no function " + Names.quote(name) + Names.suggest(name, families.keySet()));
        }
        return Objects.requireNonNull(family.overloads().get(name), name);
    }

    private static String usage(List<Overload> overloads) {
        StringJoiner forms = new StringJoiner(" or ", "it takes ", "");
        boolean common = false;
        for (Overload overload : overloads) {
            forms.add("(" + overload.declaration().takes() + ")");
            common |= overload.declaration().takes().contains("T");
        }
        return common ? forms + ", where T is a type that those arguments have in common" : forms.toString();
    }
}
