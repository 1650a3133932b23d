package dev.sinter.session;

import dev.sinter.function.CustomFunction;
import dev.sinter.function.FunctionRegistry;
import dev.sinter.optimizer.ApplyUserRule;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.rule.Rule;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The functions and optimizer rules that the application has added to one session. Thread-safe. */
public final class Extensions {
    private volatile FunctionRegistry functions = FunctionRegistry.builtIn();
    private volatile List<Rule<LogicalPlan>> rules = List.of();

    /** For a guest: whose functions lie behind these, and what the two last came to. */
    private volatile @Nullable Extensions host;

    private @Nullable Predicate<String> hasOwnInSql;
    private volatile @Nullable Combined combined;

    private record Combined(FunctionRegistry own, FunctionRegistry hosts, List<String> hidden, FunctionRegistry all) {}

    /** The built-in functions and those registered so far. It is the same object until they change. */
    public FunctionRegistry functions() {
        Extensions behind = host;
        return behind == null ? functions : combinedWith(behind.functions());
    }

    private FunctionRegistry combinedWith(FunctionRegistry hosts) {
        FunctionRegistry own = functions;
        if (hosts.equals(FunctionRegistry.builtIn())) {
            return own;
        }
        List<String> hidden = hosts.customNames().stream()
                .filter(Objects.requireNonNull(hasOwnInSql))
                .toList();
        Combined last = combined;
        if (last == null
                || !last.own().equals(own)
                || !last.hosts().equals(hosts)
                || !last.hidden().equals(hidden)) {
            FunctionRegistry visible = hosts;
            for (String name : hidden) {
                visible = visible.without(name);
            }
            last = new Combined(own, hosts, hidden, own.before(visible));
            combined = last;
        }
        return last.all();
    }

    /** From now on, this session also has another's functions, unless it has one of the name, registered or in SQL. */
    void visit(Extensions visited, Predicate<String> inSql) {
        hasOwnInSql = inSql;
        host = visited;
    }

    /** In the order in which they run. */
    public List<Rule<LogicalPlan>> rules() {
        return rules;
    }

    /** Takes the place of any function of the same name. */
    public synchronized void register(String name, CustomFunction function) {
        FunctionRegistry.checkRegistrable(name);
        functions = functions.with(name, function);
    }

    /** Says whether there was such a function. */
    synchronized boolean unregister(String name) {
        boolean registered = functions.custom(name) != null;
        if (registered) {
            functions = functions.without(name);
        }
        return registered;
    }

    public synchronized void addRule(String name, UnaryOperator<LogicalPlan> rule) {
        rules = LogicalPlan.concat(rules, List.of(new ApplyUserRule(name, rule)));
    }

    /** Starts a connection with the functions of the session that it comes from, as JDBC cannot register any. */
    public synchronized void inheritFunctions(Extensions parent) {
        functions = parent.functions;
    }

    /** Starts a copy of a session with that one's own functions. */
    synchronized void copyFrom(Extensions original) {
        functions = original.functions;
    }

    /** Starts a new session with the rules of the one that it comes from. */
    synchronized void inheritRules(Extensions parent) {
        rules = parent.rules;
    }
}
