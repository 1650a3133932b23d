package dev.sinter;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Chooses the SQL type of a {@code BigDecimal} or {@code BigInteger} field, or of those in a collection. Without it they
 * are decimal(38,18) and decimal(38,0). Up to 18 digits are the fastest.
 *
 * <pre>{@code
 * record Price(String item, @Decimal(precision = 12, scale = 2) BigDecimal amount) {}
 * }</pre>
 */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.RECORD_COMPONENT, ElementType.METHOD, ElementType.FIELD})
public @interface Decimal {
    /** The number of digits, at most 38. */
    int precision();

    /** How many of them follow the point. */
    int scale();
}
