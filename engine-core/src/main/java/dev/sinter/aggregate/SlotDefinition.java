package dev.sinter.aggregate;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Call;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Literal;
import dev.sinter.types.DataType;

/** A slot that is being defined: the two attributes that its update and merge are written in. */
record SlotDefinition(Attribute current, Attribute incoming) {
    SlotDefinition(String name, DataType type) {
        this(new Attribute(name, type), new Attribute(name, type));
    }

    Accumulator.Slot slot(Literal initial, Expression update, Expression merge, Domain domain) {
        return new Accumulator.Slot(current, incoming, initial, update, merge, domain);
    }

    /** A slot that may hold any value of its type, and NULL only if it starts as NULL. */
    Accumulator.Slot slot(Literal initial, Expression update, Expression merge) {
        return slot(initial, update, merge, Domain.of(current.type()).withNullable(initial.isNull()));
    }

    /** A slot that takes in both a row's value and another partial state by one method of two arguments. */
    Accumulator.Slot folding(Literal initial, Implementation step, Expression value, Domain domain) {
        DataType type = current.type();
        return slot(initial, Call.of(step, type, current, value), Call.of(step, type, current, incoming), domain);
    }
}
