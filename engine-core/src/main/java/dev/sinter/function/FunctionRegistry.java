package dev.sinter.function;

import dev.sinter.SinterException;
import dev.sinter.context.Dialect;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Generator;
import dev.sinter.expression.WrittenCall;
import dev.sinter.text.Names;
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
import org.jspecify.annotations.Nullable;

/** Finds functions by name, in any case, and applies them to arguments. Thread-safe. */
public final class FunctionRegistry {
    private static final FunctionRegistry BUILT_IN = new FunctionRegistry(Families.builtIn());

    /** The parser or the analyzer treats calls of these in a way of its own, so no other function can have the name. */
    private static final Set<String> RESERVED =
            Set.of(("cast try_cast count struct grouping grouping_id range unnest exists"
                            + " extract position overlay substring substr trim ltrim rtrim dateadd date_add datediff date_diff timediff"
                            + " timestampadd timestampdiff current_date current_timestamp current_user session_user user")
                    .split(" ", -1));

    private final Map<String, Family> families;
    private final List<Family> extensions;
    private final Map<String, CustomFunction> custom;

    /** Those of the application's functions that calls can reach, which inside a view may be fewer than all. */
    private final Set<String> visible;

    private final boolean inPermanentView;

    private FunctionRegistry(
            FunctionRegistry base, Map<String, CustomFunction> custom, Set<String> visible, boolean inPermanentView) {
        this.families = base.families;
        this.extensions = base.extensions;
        this.custom = custom;
        this.visible = visible;
        this.inPermanentView = inPermanentView;
    }

    FunctionRegistry(List<Family> all) {
        families = new HashMap<>();
        extensions = new ArrayList<>();
        custom = Map.of();
        visible = Set.of();
        inPermanentView = false;
        for (Family family : all) {
            if (family.isExtension()) {
                extensions.add(family);
                continue;
            }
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

    /** Refuses a name that the application's function cannot have. */
    public static void checkRegistrable(String name) {
        if (name.isBlank()) {
            throw new SinterException("42602", "A function needs a name");
        }
        if (RESERVED.contains(Names.key(name)) || BUILT_IN.isGenerator(name)) {
            throw new SinterException(
                    "42939",
                    "The name " + Names.quote(name) + " is part of SQL's syntax, so a function cannot take it");
        }
    }

    /** Whether a name is a built-in function's, and qualified by {@code builtin} or {@code system.builtin}. */
    public static boolean isBuiltIn(List<String> qualifier, String name) {
        return Names.endsWith(List.of("system", "builtin"), qualifier)
                && (BUILT_IN.contains(name) || name.equalsIgnoreCase("range"));
    }

    /** These functions but for one of the application's. */
    public FunctionRegistry without(String name) {
        Map<String, CustomFunction> all = new HashMap<>(custom);
        all.remove(Names.key(name));
        return new FunctionRegistry(this, all, all.keySet(), false);
    }

    /** These functions and one of the application's, which hides any other of its name. */
    public FunctionRegistry with(String name, CustomFunction function) {
        Map<String, CustomFunction> all = new HashMap<>(custom);
        all.put(Names.key(name), function);
        return new FunctionRegistry(this, all, all.keySet(), false);
    }

    /** These functions, and behind them the application's functions of another registry. */
    public FunctionRegistry before(FunctionRegistry other) {
        Map<String, CustomFunction> all = new HashMap<>(other.custom);
        all.putAll(custom);
        return new FunctionRegistry(this, all, all.keySet(), false);
    }

    /** What a view's definition sees: a function that was registered after it hides no built-in one. */
    public FunctionRegistry insideView(Set<String> registeredBefore, boolean temporary) {
        return custom.isEmpty() ? this : new FunctionRegistry(this, custom, registeredBefore, !temporary);
    }

    /** The names of the application's functions, in lower case. */
    public Set<String> customNames() {
        return Set.copyOf(custom.keySet());
    }

    /** The application's function of a name, which {@code session.} may qualify, if there is one. */
    public @Nullable CustomFunction custom(String name) {
        if (custom.isEmpty()) {
            return null;
        }
        String key = Names.key(name);
        if (key.startsWith("session.") || key.startsWith("system.session.")) {
            key = key.substring(key.indexOf("session.") + "session.".length());
        }
        return visible.contains(key) ? custom.get(key) : null;
    }

    public boolean contains(String name) {
        return custom(name) != null || families.containsKey(name.toLowerCase(Locale.ROOT));
    }

    /** Whether a name in lower case is a call by itself, unless a column has that name. */
    public boolean needsNoParentheses(String name) {
        return Families.WITHOUT_PARENTHESES.contains(name) && contains(name);
    }

    /** Whether a name is an aggregate function's, which decides how the names in its arguments are looked up. */
    public boolean isAggregate(String name) {
        CustomFunction own = custom(name);
        if (own != null) {
            return own.kind() == CustomFunction.Kind.AGGREGATE;
        }
        Family family = families.get(name.toLowerCase(Locale.ROOT));
        return family != null && family.aggregates();
    }

    /** Whether a name is a higher-order function's, among whose arguments may be a {@link Lambda}. */
    public boolean takesLambda(String name) {
        Family family = families.get(name.toLowerCase(Locale.ROOT));
        return family != null && family.takesLambdas() && custom(name) == null;
    }

    /** Whether a name is that of a function which gives rows, and so resolves to a {@link Generator}. */
    public boolean isGenerator(String name) {
        CustomFunction own = custom(name);
        if (own != null) {
            return own.kind() == CustomFunction.Kind.TABLE;
        }
        Family family = families.get(name.toLowerCase(Locale.ROOT));
        return family != null && family.generates();
    }

    /** The names of the built-in functions, in lower case and in order. */
    public Set<String> names() {
        return new TreeSet<>(families.keySet());
    }

    /** The signature, description and example of each overload of a function. */
    public List<SqlFunction> describe(String name) {
        List<SqlFunction> declarations = new ArrayList<>();
        String key = name.toLowerCase(Locale.ROOT);
        List<Overload> all = new ArrayList<>(overloads(key));
        for (Family extension : extensions) {
            all.addAll(extension.overloads().getOrDefault(key, List.of()));
        }
        for (Overload overload : all) {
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
        CustomFunction own = custom(name);
        List<Overload> overloads = own == null ? overloads(written.name()) : List.of();
        if (!written.order().isEmpty()
                && (own != null || !overloads.get(0).declaration().ordered())) {
            throw new SinterException("42000", written.name() + " does not take WITHIN GROUP")
                    .named("INVALID_SQL_SYNTAX.FUNCTION_WITH_UNSUPPORTED_SYNTAX");
        }
        if (own != null) {
            if (inPermanentView) {
                throw new SinterException(
                        "42K0F",
                        "A view or function that is not temporary cannot call the session's function "
                                + Names.quote(name));
            }
            return own.resolve(written);
        }
        List<DataType> given = Expression.typesOf(written.list());
        Match best = match(written.name(), overloads, given, context.dialect());
        if (best != null) {
            return best.overload().apply(written, best.types());
        }
        for (Overload overload : overloads) {
            if (overload.takes(given.size())) {
                throw overload.mismatch(written, usage(overloads));
            }
        }
        String count = given.size() + (given.size() == 1 ? " argument: " : " arguments: ");
        throw new SinterException("42605", "Cannot call " + written.name() + " with " + count + usage(overloads))
                .named(
                        "WRONG_NUM_ARGS.WITHOUT_SUGGESTION",
                        "functionName",
                        Names.quote(written.name()),
                        "expectedNum",
                        "another number of",
                        "actualNum",
                        Integer.toString(given.size()));
    }

    /** The types to which a built-in function's signature casts arguments; their own if it does not take them. */
    public List<DataType> acceptedTypes(String name, List<DataType> given, Dialect dialect) {
        Match best = match(name, overloads(name), given, dialect);
        return best == null ? given : best.types();
    }

    /** See {@link SqlFunction#nullable()}. */
    public boolean isReportedNullable(WrittenCall call) {
        Match best = families.containsKey(call.name())
                ? match(call.name(), overloads(call.name()), Expression.typesOf(call.arguments()), call.dialect())
                : null;
        return best != null && best.overload().declaration().nullable();
    }

    private record Match(Overload overload, List<DataType> types) {}

    private @Nullable Match match(String name, List<Overload> overloads, List<DataType> given, Dialect dialect) {
        for (Family extension : extensions) {
            Match match = extension.extendsCall(name, given)
                    ? closest(Objects.requireNonNull(extension.overloads().get(name)), given, dialect)
                    : null;
            if (match != null) {
                return match;
            }
        }
        return closest(overloads, given, dialect);
    }

    private static @Nullable Match closest(List<Overload> overloads, List<DataType> given, Dialect dialect) {
        Match best = null;
        int least = Integer.MAX_VALUE;
        for (Overload overload : overloads) {
            List<DataType> accepted = overload.takes(given.size()) ? overload.accept(given, dialect) : null;
            int distance = accepted == null ? Integer.MAX_VALUE : Overload.distance(given, accepted);
            if (accepted != null && distance < least) {
                best = new Match(overload, accepted);
                least = distance;
            }
        }
        return best;
    }

    private List<Overload> overloads(String name) {
        Family family = families.get(name);
        if (family == null) {
            String feature = OmittedFunctions.featureOf(name);
            if (feature != null) {
                throw SinterException.unsupported(feature + " (the function " + Names.quote(name) + ")");
            }
            Set<String> known = names();
            known.addAll(visible);
            throw new SinterException("42883", "There is no function " + Names.quote(name) + Names.suggest(name, known))
                    .named("UNRESOLVED_ROUTINE", "routineName", Names.quote(name));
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
