package dev.sinter.aggregate;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import java.util.List;

/**
 * Some slots of a group's state, and how they change. All of an accumulator's new values are computed from the old ones
 * before any is stored.
 *
 * @param slots the state
 * @param guard which input rows update it: those for which this is true. Its conjuncts are evaluated in order
 * @param counts whether its only slot is the number of those rows
 */
public record Accumulator(List<Slot> slots, Expression guard, boolean counts) {
    /**
     * One value of a group's state.
     *
     * @param current stands for the slot's value in {@code update}, {@code merge} and results
     * @param incoming stands, in {@code merge}, for the slot's value in the partial state that is being merged in
     * @param initial the value over no rows. Merging initial values in must change nothing
     * @param update the new value, given one input row
     * @param merge the new value, given another partial state
     * @param domain what holds for every value that the slot ever has. A slot that cannot be NULL is cheaper
     */
    public record Slot(
            Attribute current,
            Attribute incoming,
            Literal initial,
            Expression update,
            Expression merge,
            Domain domain) {}
}
