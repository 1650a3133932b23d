package dev.sinter.profile;

import dev.sinter.metrics.OperatorMetrics;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Places operators in columns. The input that is fused with an operator goes straight below it, so that a stage is one
 * box. Other inputs go to whichever side keeps the drawing smaller.
 */
final class PlanLayout {
    static final int CARD_WIDTH = 232;
    static final int COLUMN_WIDTH = 268;
    static final int BOX_PADDING = 8;
    static final int BOX_HEADING = 28;

    /** The length of the shortest edge, which has room for its label. */
    static final int EDGE = 22;

    static final int BEND = 16;

    /** The height that is worth adding to save a column. */
    private static final int COLUMN_COST = 420;

    private static final int MARGIN = 12;
    private static final int HEADING = 26;

    /** An operator's place, which starts with its outgoing edge. It is relative to its parent's until it is settled. */
    static final class Place {
        final OperatorMetrics operator;
        final boolean opensBox;
        final List<Place> inputs = new ArrayList<>();

        /** The last operator in the same box. */
        Place bottomOfBox = this;

        int column;
        int top;

        private Place(OperatorMetrics operator, boolean opensBox) {
            this.operator = operator;
            this.opensBox = opensBox;
        }

        int cardTop() {
            return top + EDGE + (opensBox ? BOX_HEADING : 0);
        }

        int cardHeight() {
            return OperatorCard.height(operator);
        }

        int cardBottom() {
            return cardTop() + cardHeight();
        }

        int left() {
            return column * COLUMN_WIDTH + (COLUMN_WIDTH - CARD_WIDTH) / 2;
        }

        int middle() {
            return left() + CARD_WIDTH / 2;
        }
    }

    /** The heights between which a subtree takes up each of its columns. */
    private static final class Outline {
        private final TreeMap<Integer, int[]> columns = new TreeMap<>();

        void cover(int column, int top, int bottom) {
            int[] extent = columns.computeIfAbsent(column, key -> new int[] {top, bottom});
            extent[0] = Math.min(extent[0], top);
            extent[1] = Math.max(extent[1], bottom);
        }

        void cover(Outline other, int right, int down) {
            other.columns.forEach((column, extent) -> cover(column + right, extent[0] + down, extent[1] + down));
        }

        /** How far this must move down to lie below another that has been moved. */
        int clearance(Outline other, int right, int down) {
            int needed = 0;
            for (Map.Entry<Integer, int[]> entry : other.columns.entrySet()) {
                int[] extent = columns.get(entry.getKey() + right);
                if (extent != null) {
                    needed = Math.max(needed, entry.getValue()[1] + down + MARGIN - extent[0]);
                }
            }
            return needed;
        }

        /** How many columns it reaches to the right, for 1, or to the left, for -1. */
        int reach(int side) {
            return side > 0 ? columns.lastKey() : -columns.firstKey();
        }

        int bottom() {
            return columns.values().stream().mapToInt(extent -> extent[1]).max().orElse(0);
        }
    }

    private final List<Place> roots = new ArrayList<>();
    private final List<Place> places = new ArrayList<>();
    private int width;
    private int height;

    /** Puts the trees one below the other, with room for a heading above each. */
    PlanLayout(List<OperatorMetrics> trees) {
        for (OperatorMetrics tree : trees) {
            Place root = new Place(tree, tree.stage().isPresent());
            Outline outline = arrange(root);
            roots.add(root);
            settle(root, outline.reach(-1), height + HEADING);
            width = Math.max(width, (outline.reach(-1) + 1 + outline.reach(1)) * COLUMN_WIDTH);
            height += HEADING + outline.bottom() + MARGIN;
        }
    }

    List<Place> roots() {
        return roots;
    }

    /** Every operator, each before its inputs. */
    List<Place> places() {
        return places;
    }

    int width() {
        return width;
    }

    int height() {
        return height;
    }

    private void settle(Place place, int right, int down) {
        place.column += right;
        place.top += down;
        places.add(place);
        for (Place input : place.inputs) {
            settle(input, place.column, place.top);
        }
    }

    private static Outline arrange(Place place) {
        OperatorMetrics operator = place.operator;
        List<OperatorMetrics> inputs = new ArrayList<>(operator.children());
        int fused = fusedInput(operator);
        int bottom = place.cardBottom() + (operator.stage().isPresent() && fused < 0 ? BOX_PADDING : 0);
        Outline outline = new Outline();
        outline.cover(0, 0, bottom);
        if (inputs.isEmpty()) {
            return outline;
        }
        OperatorMetrics straight = inputs.remove(Math.max(fused, 0));
        Place below = new Place(straight, fused < 0 && straight.stage().isPresent());
        Outline lower = arrange(below);
        place.inputs.add(below);
        if (fused >= 0) {
            place.bottomOfBox = below.bottomOfBox;
        }
        int belowTop = bottom;
        for (OperatorMetrics input : inputs) {
            Place beside = new Place(input, input.stage().isPresent());
            Outline side = arrange(beside);
            beside.top = place.cardTop() + place.cardHeight() / 2 + BEND;
            beside.column = cheapestColumn(outline, lower, side, beside.top - belowTop);
            belowTop += lower.clearance(side, beside.column, beside.top - belowTop);
            outline.cover(side, beside.column, beside.top);
            for (int column = Math.min(0, beside.column); column <= Math.max(0, beside.column); column++) {
                outline.cover(column, place.cardTop(), beside.top);
            }
            place.inputs.add(beside);
        }
        below.top = belowTop;
        outline.cover(lower, 0, belowTop);
        return outline;
    }

    /** The index of the first input in the operator's own stage, or -1. */
    private static int fusedInput(OperatorMetrics operator) {
        for (int i = 0; operator.stage().isPresent() && i < operator.children().size(); i++) {
            if (operator.children().get(i).stage().equals(operator.stage())) {
                return i;
            }
        }
        return -1;
    }

    /** Where an input goes: beyond its siblings, and either beyond the lower part of the tree or above it. */
    private static int cheapestColumn(Outline siblings, Outline lower, Outline input, int down) {
        int best = 0;
        int lowestCost = Integer.MAX_VALUE;
        for (int side = 1; side >= -1; side -= 2) {
            int reach = Math.max(siblings.reach(side), lower.reach(side));
            for (int beyond = siblings.reach(side); beyond <= reach; beyond++) {
                int distance = beyond + 1 + input.reach(-side);
                int added = Math.max(0, distance + input.reach(side) - reach);
                int cost = added * COLUMN_COST + lower.clearance(input, side * distance, down) + distance;
                // A second side is cheaper than a second column on one side, since its edges are short.
                cost -= reach == 0 ? COLUMN_COST / 2 : 0;
                if (cost < lowestCost) {
                    lowestCost = cost;
                    best = side * distance;
                }
            }
        }
        return best;
    }
}
