package dev.sinter.runtime.aggregate;

import dev.sinter.aggregate.Accumulator;
import dev.sinter.types.Layout;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * Where a group's state lies. Each group has a row of longs: its packed key, then each slot's value and, if it can be
 * NULL, a flag. A string or nested slot has a holder instead.
 */
public final class GroupLayout {
    /**
     * One slot's place.
     *
     * @param slot the slot
     * @param index its first long in the row, or its holder's position among the group's
     * @param flag its NULL flag's long in the row, or -1
     */
    public record Place(Accumulator.Slot slot, int index, int flag) {
        public Layout layout() {
            return slot.current().type().layout();
        }

        public boolean inHolder() {
            return layout() == Layout.BYTES || layout() == Layout.NESTED;
        }
    }

    public final List<Place> places = new ArrayList<>();
    public final int stride;
    public final int holders;
    final long[] initialRow;

    GroupLayout(List<Accumulator.Slot> slots) {
        int longs = 1;
        int objects = 0;
        for (Accumulator.Slot slot : slots) {
            Layout layout = slot.current().type().layout();
            if (layout == Layout.BYTES || layout == Layout.NESTED) {
                places.add(new Place(slot, objects++, -1));
            } else {
                int index = longs;
                longs += layout == Layout.WIDE ? 2 : 1;
                places.add(new Place(slot, index, slot.domain().nullable() ? longs++ : -1));
            }
        }
        stride = longs;
        holders = objects;
        initialRow = new long[stride];
        for (Place place : places) {
            if (!place.inHolder()) {
                store(place, place.slot().initial().value(), initialRow, 0);
            }
        }
    }

    static void store(Place place, Value value, long[] rows, int base) {
        if (place.flag() >= 0) {
            rows[base + place.flag()] = value.isNull ? 1 : 0;
        }
        Layout layout = place.layout();
        boolean real = layout == Layout.FLOAT || layout == Layout.DOUBLE;
        rows[base + place.index()] = real ? Double.doubleToRawLongBits(value.real) : value.low;
        if (layout == Layout.WIDE) {
            rows[base + place.index() + 1] = value.high;
        }
    }

    static Value load(Place place, long[] rows, int base, Value out) {
        out.isNull = place.flag() >= 0 && rows[base + place.flag()] != 0;
        out.low = rows[base + place.index()];
        out.real = Double.longBitsToDouble(out.low);
        out.high = place.layout() == Layout.WIDE ? rows[base + place.index() + 1] : 0;
        return out;
    }
}
