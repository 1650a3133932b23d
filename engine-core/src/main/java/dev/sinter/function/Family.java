package dev.sinter.function;

import dev.sinter.SinterException;
import dev.sinter.types.DataType;
import dev.sinter.types.TypeKind;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A class of {@link SqlFunction} methods, which is loaded only when one of its names is called. */
final class Family {
    private final String className;
    private final List<String> names;
    private final @Nullable TypeKind extended;
    private @Nullable Map<String, List<Overload>> overloads;

    /** The class's name is relative to this package. */
    Family(String className, String names) {
        this(className, names, null);
    }

    /**
     * With a kind, the family adds overloads for that kind to other families' functions. They come first in a call that
     * has an argument of the kind, and no other call loads them.
     */
    Family(String className, String names, @Nullable TypeKind extended) {
        this.className = className;
        this.names = words(names);
        this.extended = extended;
    }

    boolean isExtension() {
        return extended != null;
    }

    /** Whether this extension may have an overload for a call. */
    boolean extendsCall(String name, List<DataType> arguments) {
        for (DataType type : arguments) {
            if (type.kind() == extended) {
                return names.contains(name);
            }
        }
        return false;
    }

    /** Whether its functions are aggregates, which the name of its class says without loading it. */
    boolean aggregates() {
        return className.endsWith("AggregateFunctions");
    }

    /** Whether its functions are higher-order, which the name of its class says too. */
    boolean takesLambdas() {
        return className.endsWith("LambdaFunctions");
    }

    /** Whether its functions give rows. */
    boolean generates() {
        return className.endsWith("GeneratorFunctions");
    }

    List<String> names() {
        return names;
    }

    /** The overloads of each name, in the order of their methods' names. */
    synchronized Map<String, List<Overload>> overloads() {
        if (overloads == null) {
            overloads = load();
        }
        return overloads;
    }

    synchronized boolean isLoaded() {
        return overloads != null;
    }

    private Map<String, List<Overload>> load() {
        Map<String, Method> methods = new TreeMap<>();
        try {
            Class<?> owner = Class.forName(String.join(".", Family.class.getPackageName(), className));
            for (Method method : owner.getDeclaredMethods()) {
                if (method.isAnnotationPresent(SqlFunction.class)) {
                    methods.put(method.getName(), method);
                }
            }
        } catch (ClassNotFoundException e) {
            throw SinterException.from(e);
        }
        Map<String, List<Overload>> found = new HashMap<>();
        for (Method method : methods.values()) {
            SqlFunction declaration = Objects.requireNonNull(method.getAnnotation(SqlFunction.class));
            Overload overload = new Overload(method, declaration);
            for (String name : words(declaration.names())) {
                List<Overload> ofName = found.getOrDefault(name, new ArrayList<>());
                ofName.add(overload);
                found.put(name, ofName);
            }
        }
        return found;
    }

    private static List<String> words(String text) {
        return List.of(text.split(" ", -1));
    }
}
