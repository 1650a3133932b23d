package dev.sinter.catalog;

import dev.sinter.SinterException;
import dev.sinter.expression.Literal;
import dev.sinter.memory.MemoryTracker;
import dev.sinter.text.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One session's variables. A name is case-insensitive, and may follow {@code session} or {@code system.session}. Thread-safe. */
public final class Variables {
    private static final List<String> QUALIFIER = List.of("system", "session");
    private static final int MAX_VARIABLES = 10_000;

    private record Held(SessionVariable variable, MemoryTracker memory) {}

    private final Map<String, Held> byName = new HashMap<>();
    private final Map<String, Long> lastReads = new HashMap<>();
    private long reads;
    private long version;

    /** Whether a name can be a variable's. */
    public static boolean canName(List<String> name) {
        return Names.endsWith(QUALIFIER, name.subList(0, name.size() - 1));
    }

    /** Rises with each change. */
    public synchronized long version() {
        return version;
    }

    public synchronized @Nullable SessionVariable find(List<String> name) {
        Held held = canName(name) ? byName.get(Names.key(name.get(name.size() - 1))) : null;
        return held == null ? null : held.variable();
    }

    /** As {@link #find}, but a missing variable is an error. */
    public synchronized SessionVariable get(List<String> name) {
        SessionVariable variable = find(name);
        if (variable == null) {
            List<String> known =
                    byName.values().stream().map(held -> held.variable().name()).toList();
            throw new SinterException(
                            "42883",
                            "There is no variable " + Names.quote(name)
                                    + Names.suggest(name.get(name.size() - 1), known))
                    .named("UNRESOLVED_VARIABLE");
        }
        return variable;
    }

    /** As {@link #find}, for a plan that will hold the value. */
    public synchronized @Nullable SessionVariable read(List<String> name) {
        SessionVariable variable = find(name);
        if (variable != null) {
            lastReads.put(Names.key(variable.name()), ++reads);
        }
        return variable;
    }

    /** A point in time for {@link #readSince}. */
    public synchronized long mark() {
        return reads;
    }

    /** The lower-case names of the variables that any analysis has read since a mark. */
    public synchronized Set<String> readSince(long mark) {
        Set<String> names = new HashSet<>(lastReads.keySet());
        names.removeIf(name -> lastReads.getOrDefault(name, 0L) <= mark);
        return names;
    }

    /** Adds all of some variables or none. Without {@code replace}, a name that is taken is an error. */
    public synchronized void put(List<SessionVariable> variables, boolean replace) {
        int added = 0;
        for (SessionVariable variable : variables) {
            if (!byName.containsKey(Names.key(variable.name()))) {
                added++;
            } else if (!replace) {
                throw new SinterException("42723", "The variable " + Names.quote(variable.name()) + " already exists")
                        .named("VARIABLE_ALREADY_EXISTS");
            }
        }
        if (byName.size() + added > MAX_VARIABLES) {
            throw new SinterException("54000", "A session has at most " + MAX_VARIABLES + " variables");
        }
        List<Held> next = new ArrayList<>();
        try {
            for (SessionVariable variable : variables) {
                MemoryTracker memory = new MemoryTracker("a variable", Long.MAX_VALUE);
                next.add(new Held(variable, memory));
                memory.add(bytesOf(variable.value()));
            }
        } catch (SinterException e) {
            next.forEach(Variables::free);
            throw e;
        }
        version++;
        for (Held held : next) {
            free(byName.put(Names.key(held.variable().name()), held));
        }
    }

    public synchronized void drop(String name) {
        version++;
        lastReads.remove(Names.key(name));
        free(byName.remove(Names.key(name)));
    }

    synchronized List<SessionVariable> all() {
        return byName.values().stream().map(Held::variable).toList();
    }

    synchronized void clear() {
        version++;
        byName.values().forEach(Variables::free);
        byName.clear();
    }

    private static void free(@Nullable Held held) {
        if (held != null) {
            held.memory().close();
        }
    }

    private static long bytesOf(Literal value) {
        return value.value().bytes.length + value.value().vector.retainedBytes();
    }
}
