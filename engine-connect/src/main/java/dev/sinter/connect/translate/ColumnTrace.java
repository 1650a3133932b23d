package dev.sinter.connect.translate;

import dev.sinter.Column;
import dev.sinter.DataFrame;
import dev.sinter.Internals;
import dev.sinter.connect.client.TranslatedRelation;
import dev.sinter.connect.client.TranslatedRelation.Kind;
import dev.sinter.expression.Attribute;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Follows a column from the relation with a plan id up to the step that reads it. That relation may be on both sides of a
 * join. The column then means the side that still has it, or else the side that is the relation itself.
 */
final class ColumnTrace {
    /** How far a column has come, from best to worst. */
    enum Reach {
        PRESENT,
        THROUGH_UNION,
        /** A join on shared names has left it out, but any step may read it. */
        HIDDEN_KEY,
        /** Only a filter or a sort can bring it back. */
        DROPPED,
        LOST
    }

    /**
     * What a column has become.
     *
     * @param owner the relation with the plan id
     * @param column as the owner knows it
     * @param attributes those that it reads, as {@code holder} knows them
     * @param rival the owner on the other side of a join, if it may as well mean that one's column
     */
    record Found(
            TranslatedRelation owner,
            Column column,
            DataFrame holder,
            List<Attribute> attributes,
            Reach reach,
            @Nullable TranslatedRelation rival) {}

    private final long planId;
    private final Function<DataFrame, Column> selection;
    private final IdentityHashMap<TranslatedRelation, Optional<Found>> visited = new IdentityHashMap<>();

    /** {@code selection} takes the column from the DataFrame with the plan id. */
    ColumnTrace(long planId, Function<DataFrame, Column> selection) {
        this.planId = planId;
        this.selection = selection;
    }

    /** Null if no relation at or below the inputs has the plan id. */
    @Nullable
    Found among(List<TranslatedRelation> inputs) {
        Found best = null;
        boolean bestIsOwner = false;
        for (TranslatedRelation input : inputs) {
            Found found = in(input);
            if (found == null) {
                continue;
            }
            boolean isOwner = input.original().hasPlanId(planId);
            int order = best == null ? -1 : found.reach().compareTo(best.reach());
            if (best == null || order < 0 || (order == 0 && isOwner && !bestIsOwner)) {
                best = found;
                bestIsOwner = isOwner;
            } else if (order == 0 && isOwner == bestIsOwner && best.reach().compareTo(Reach.DROPPED) < 0) {
                best = new Found(
                        best.owner(), best.column(), best.holder(), best.attributes(), best.reach(), found.owner());
            }
        }
        return best;
    }

    private @Nullable Found in(TranslatedRelation relation) {
        if (!relation.mayHold(planId)) {
            return null;
        }
        Optional<Found> known = visited.get(relation);
        if (known == null) {
            known = Optional.ofNullable(trace(relation));
            visited.put(relation, known);
        }
        return known.orElse(null);
    }

    private @Nullable Found trace(TranslatedRelation relation) {
        DataFrame rows = relation.rows();
        if (relation.hasPlanId(planId)) {
            Column column = selection.apply(rows);
            return new Found(relation, column, rows, Internals.attributesOf(column), Reach.PRESENT, null);
        }
        if (relation.kind() == Kind.JOIN) {
            Found side = among(relation.inputs());
            return side == null ? null : side.reach() == Reach.DROPPED ? lost(side) : carried(side, relation);
        }
        for (int i = 0; i < relation.inputs().size(); i++) {
            Found below = in(relation.inputs().get(i));
            if (below != null) {
                return i == 0 ? carried(below, relation) : lost(below);
            }
        }
        return null;
    }

    private static Found carried(Found below, TranslatedRelation step) {
        DataFrame rows = step.rows();
        Reach reach = step.kind() == Kind.UNION ? worse(below.reach(), Reach.THROUGH_UNION) : below.reach();
        if (reach == Reach.LOST) {
            return below;
        }
        List<Attribute> attributes = new ArrayList<>();
        boolean allPresent = true;
        for (Attribute column : below.attributes()) {
            Attribute successor = Internals.successor(below.holder(), column, rows);
            attributes.add(successor == null ? column : successor);
            if (successor == null) {
                allPresent = false;
                reach = worse(reach, Internals.hidesKey(rows, column) ? Reach.HIDDEN_KEY : Reach.DROPPED);
            }
        }
        // A step may have selected a hidden key.
        reach = allPresent && reach == Reach.HIDDEN_KEY ? Reach.PRESENT : reach;
        return new Found(below.owner(), below.column(), rows, attributes, reach, below.rival());
    }

    private static Found lost(Found found) {
        return new Found(found.owner(), found.column(), found.holder(), found.attributes(), Reach.LOST, null);
    }

    private static Reach worse(Reach first, Reach second) {
        return first.compareTo(second) >= 0 ? first : second;
    }
}
