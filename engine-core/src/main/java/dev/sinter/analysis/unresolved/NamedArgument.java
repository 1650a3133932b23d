package dev.sinter.analysis.unresolved;

import dev.sinter.SinterException;
import dev.sinter.expression.Expression;
import dev.sinter.rule.NodeKinds;
import dev.sinter.text.Names;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An argument that is written {@code name => value}. */
public final class NamedArgument extends UnresolvedExpression {
    private final String name;

    public NamedArgument(String name, Expression value) {
        super(List.of(value));
        this.name = name;
    }

    public String name() {
        return name;
    }

    public static boolean isAmong(List<Expression> arguments) {
        for (Expression argument : arguments) {
            if (argument instanceof NamedArgument) {
                return true;
            }
        }
        return false;
    }

    /**
     * Puts arguments in the order of their parameters, with null for each that is left out.
     *
     * @param required how many of the first parameters must have an argument
     */
    public static List<@Nullable Expression> arrange(
            String function, List<String> parameters, int required, List<Expression> arguments) {
        boolean named = isAmong(arguments);
        if (!named && (arguments.size() < required || arguments.size() > parameters.size())) {
            throw wrongCount(function, parameters, required, arguments.size());
        }
        List<String> keys = parameters.stream().map(Names::key).toList();
        List<@Nullable Expression> arranged = new ArrayList<>(Collections.nCopies(parameters.size(), null));
        for (int i = 0; i < arguments.size(); i++) {
            Expression argument = arguments.get(i);
            if (argument instanceof NamedArgument given) {
                int position = keys.indexOf(Names.key(given.name));
                if (position < 0) {
                    String hint = Names.suggest(given.name, parameters);
                    throw refusal(function + " has no parameter " + Names.quote(given.name) + hint, given);
                }
                if (arranged.set(position, given.child(0)) != null) {
                    throw refusal("The parameter " + Names.quote(given.name) + " is given two arguments", given);
                }
            } else if (i > 0 && arguments.get(i - 1) instanceof NamedArgument) {
                throw refusal("An argument without a name cannot follow one that has a name", argument);
            } else if (i >= parameters.size()) {
                throw wrongCount(function, parameters, required, arguments.size());
            } else {
                arranged.set(i, argument);
            }
        }
        int missing = arranged.indexOf(null);
        if (missing >= 0 && missing < required) {
            throw new SinterException(
                            "4274K", function + " needs an argument for " + Names.quote(parameters.get(missing)))
                    .named("REQUIRED_PARAMETER_NOT_FOUND");
        }
        return arranged;
    }

    private static SinterException wrongCount(String function, List<String> parameters, int required, int count) {
        List<String> usage = new ArrayList<>();
        for (String parameter : parameters) {
            usage.add(usage.size() < required ? parameter : "[" + parameter + "]");
        }
        return new SinterException(
                "42605",
                "Cannot call " + function + " with " + count + (count == 1 ? " argument" : " arguments")
                        + ": it takes (" + String.join(", ", usage) + ")");
    }

    private static SinterException refusal(String reason, Expression argument) {
        return new SinterException("4274K", reason).at(argument.origin());
    }

    /** The error for one that is given to a function whose parameters have no names. */
    public SinterException misplaced() {
        return refusal("This function takes its arguments by position, so leave out " + name + " =>", this);
    }

    @Override
    protected int ownKinds() {
        return NodeKinds.NAMED_ARGUMENT;
    }

    @Override
    protected List<?> properties() {
        return List.of(name);
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return new NamedArgument(name, newChildren.get(0));
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return name + " => " + show.apply(child(0));
    }
}
