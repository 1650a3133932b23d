package dev.sinter.function;

import dev.sinter.vector.Scalar;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.time.ZoneId;

/**
 * Makes a public static method of a family one overload of a SQL function. The method is of one of two kinds:
 *
 * <ul>
 *   <li>A {@link Scalar} method, which computes the value. If it has a {@link ZoneId} parameter after the arguments,
 *       that gets the session's zone.
 *   <li>A hook, {@code Expression name(Arguments)}, which runs once for each call site. It can work out a result type,
 *       choose a method, prepare a literal or rewrite the call.
 * </ul>
 *
 * Either way the arguments have been counted and cast as {@link #takes()} says. The function's names are also listed in
 * the family's {@code NAMES} constant.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface SqlFunction {
    /** The name and its synonyms, in lower case, with spaces between. */
    String names();

    /**
     * The parameters, such as {@code "string|binary, int, int = 1"}. Each is one or more types with {@code |} between.
     * An argument of none of them is cast to the first that it can be. A type is a SQL name, which takes any parameters, or one
     * of {@code any}, {@code numeric}, {@code integral}, {@code array}, {@code map}, {@code struct},
     * {@code day-time} and {@code year-month}. All arguments for parameters written {@code T} are cast to their common type. A parameter may
     * end in {@code ?} (optional), {@code = text} (a default) or {@code ...} (any number, or none).
     */
    String takes();

    /**
     * The result's type. For a scalar method, a type's name, {@code day-time}, {@code year-month}, or
     * {@code same} for the first argument's type. For a hook it is only documentation.
     */
    String returns();

    /** The least and the greatest result of a scalar method that returns an integer, if they are known. */
    long[] bounds() default {};

    /** Whether a scalar method's data errors give NULL when ANSI mode is off. */
    boolean nullOutsideAnsi() default false;

    /** Whether a query's schema shows the result as nullable whatever the arguments are, as Spark's does. */
    boolean nullable() default false;

    /** Whether a call may have WITHIN GROUP (ORDER BY ...), which a hook finds in {@link Arguments#order()}. */
    boolean ordered() default false;

    /** One or two sentences. One overload of each function has them. */
    String description() default "";

    /** A call and its result as text, such as {@code "upper('a') => A"}. One overload of each function has it. */
    String example() default "";
}
