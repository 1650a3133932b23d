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
