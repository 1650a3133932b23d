package dev.sinter.catalog;

import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.types.Field;

/**
 * What DECLARE made.
 *
 * @param field its name as it was declared, and its type
 * @param initial its DEFAULT, unresolved, which is computed anew whenever it is assigned
 */
public record SessionVariable(Field field, Expression initial, Literal value) {
    public String name() {
        return field.name();
    }

    public SessionVariable with(Literal newValue) {
        return new SessionVariable(field, initial, newValue);
    }
}
