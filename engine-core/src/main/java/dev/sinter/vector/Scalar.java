package dev.sinter.vector;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a static method as the implementation of a scalar operation, and tells the rules what they may assume. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Scalar {
    /** Whether it throws a {@code SinterException} for some arguments. */
    boolean canFail() default false;

    /** Whether it may set its result holder to NULL. */
    boolean returnsNull() default false;

    /**
     * Where the result can hold NULL, for the schema that a query reports. By default it can anywhere inside, and is
     * itself NULL if {@link #returnsNull()}. Either way a NULL for an unboxed argument makes it NULL.
     *
     * <p>A rule is made of these:
     *
     * <ul>
     *   <li>{@code present}: no NULL at any depth. {@code null}: NULL itself. {@code any}: NULL at any depth.
     *   <li>{@code of(a, b)}: an array, map or struct of such parts, which is not NULL.
     *   <li>{@code $0}, {@code $all}, {@code $even}, {@code $odd}: as one of those arguments. It may go on with
     *       {@code .element}, {@code .key} or {@code .value}, and end in {@code !} (but not NULL itself) or {@code ?}
     *       (only whether it is NULL). {@code $coalesced}: as the first argument that is not NULL.
     *   <li>{@code a | b}: as either. {@code a & b}: the same, but NULL itself only where both are.
     * </ul>
     *
     * So {@code array_compact} is {@code of($0.element!)}.
     */
    String nulls() default "";

    boolean deterministic() default true;

    /** Whether it gives an element of its first argument, an array, or a value of that map, without looking into any. */
    boolean picksElement() default false;

    /** Whether generated code writes a literal last argument as a Java constant, which pays for a divisor. */
    boolean inlinesLiteral() default false;

    /**
     * The method's body as a Java expression over its parameters {@code $0}, {@code $1} and so on, which generated code
     * has in place of a call. Only for the few operators of an inner loop, whose calls are dear until the JIT is done.
     */
    String source() default "";

    /** The precompiled loop that computes the same for a whole batch, if there is one. */
    Primitive primitive() default Primitive.NONE;
}
