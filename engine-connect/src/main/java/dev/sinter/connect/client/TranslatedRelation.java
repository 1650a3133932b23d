package dev.sinter.connect.client;

import dev.sinter.DataFrame;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A relation's DataFrame, with the relations that it was made from. Immutable, and compared by identity. */
public final class TranslatedRelation {
    /** How the columns of the inputs come through. */
    public enum Kind {
        /** Those of the first input may. */
        STEP,
        /** As a step, but a column that also comes another way is taken from there. */
        UNION,
        /** Those of both inputs may. */
        JOIN,
        /** It is its input, perhaps under other ids, and no relation of the client's. */
        COPY
    }

    private final List<Long> planIds;
    private final DataFrame rows;
    private final Kind kind;
    private final List<TranslatedRelation> inputs;
    private final @Nullable AskedPartitioning partitioning;
    private final Reuse reuse;
    private final long greatestPlanId;

    /** A relation with subqueries has two ids: its own, and that of the wrapper which lists them. */
    public TranslatedRelation(
            List<Long> planIds,
            DataFrame rows,
            Kind kind,
            List<TranslatedRelation> inputs,
            @Nullable AskedPartitioning partitioning,
            Reuse reuse) {
        this.planIds = List.copyOf(planIds);
        this.rows = rows;
        this.kind = kind;
        this.inputs = List.copyOf(inputs);
        this.partitioning = partitioning;
        this.reuse = reuse;
        long greatest = Long.MIN_VALUE;
        for (long id : planIds) {
            greatest = Math.max(greatest, id);
        }
        for (TranslatedRelation input : inputs) {
            greatest = Math.max(greatest, input.greatestPlanId);
        }
        greatestPlanId = greatest;
    }

    public DataFrame rows() {
        return rows;
    }

    public Kind kind() {
        return kind;
    }

    public List<TranslatedRelation> inputs() {
        return inputs;
    }

    /** Null where the client has asked for none, or a later step has moved the rows. */
    public @Nullable AskedPartitioning partitioning() {
        return partitioning;
    }

    public Reuse reuse() {
        return reuse;
    }

    public boolean hasPlanId(long id) {
        return planIds.contains(id);
    }

    /** False if neither it nor a relation below it has the id. Clients count upwards, so this cuts most searches short. */
    public boolean mayHold(long id) {
        return id <= greatestPlanId;
    }

    /** The client's relation that it is, or is a copy of. */
    public TranslatedRelation original() {
        return kind == Kind.COPY ? inputs.get(0).original() : this;
    }

    public TranslatedRelation copiedAs(DataFrame copy) {
        return new TranslatedRelation(List.of(), copy, Kind.COPY, List.of(this), null, reuse);
    }

    TranslatedRelation under(Reuse other) {
        return new TranslatedRelation(planIds, rows, kind, inputs, partitioning, other);
    }
}
