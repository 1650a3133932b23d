package dev.sinter.connect.translate;

import com.google.protobuf.ByteString;
import dev.sinter.Column;
import dev.sinter.DataFrame;
import dev.sinter.Internals;
import dev.sinter.Observation;
import dev.sinter.SinterException;
import dev.sinter.connect.client.AskedPartitioning;
import dev.sinter.connect.client.ClientSession;
import dev.sinter.connect.client.KeptFrames.Checkpoint;
import dev.sinter.connect.client.RecentRelations;
import dev.sinter.connect.client.RecentRelations.Moment;
import dev.sinter.connect.client.Reuse;
import dev.sinter.connect.client.TranslatedRelation;
import dev.sinter.connect.client.TranslatedRelation.Kind;
import dev.sinter.connect.proto.ExecutePlanResponse.ObservedMetrics;
import dev.sinter.connect.proto.Expression;
import dev.sinter.connect.proto.Relation;
import dev.sinter.connect.proto.SetOperation.SetOpType;
import dev.sinter.connect.proto.WithRelations;
import dev.sinter.connect.translate.Fingerprints.Fingerprint;
import dev.sinter.context.Cancellation;
import dev.sinter.context.DeepStack;
import dev.sinter.expression.Attribute;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.types.StructType;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Translates the relations and expressions of one request, which may refer to each other by plan id. A relation is
 * translated once however often it occurs, and not at all if the session has a translation that still holds.
 */
public final class Translation {
    private static final int BYTES_PER_RELATION = 1024;
    private static final int BYTES_PER_COLUMN = 96;
    private static final int BYTES_PER_EXPRESSION = 128;

    /** How much larger analyzed expressions are than their message. */
    private static final int EXPRESSION_GROWTH = 16;

    /** What is known so far of a relation whose translation has begun. */
    private static final class Draft {
        final List<Long> planIds = new ArrayList<>();
        final List<TranslatedRelation> inputs = new ArrayList<>();
        final Map<Long, Relation> subqueries = new HashMap<>();
        Kind kind = Kind.STEP;
        Reuse reuse = Reuse.ALWAYS;
        int expressions;

        @Nullable
        AskedPartitioning partitioning;
    }

    private final ClientSession client;
    private final Cancellation cancellation;

    /** That of the request's main query, of which this may translate a subquery. */
    private final Translation main;

    /** The inputs of each query around this one, from the outermost. */
    private final List<List<DataFrame>> outer;

    private final Fingerprints fingerprints;
    private final IdentityHashMap<DataFrame, TranslatedRelation> byRows;
    private final Map<ByteString, TranslatedRelation> done = new HashMap<>();
    private final Map<BooleanSupplier, Boolean> checked = new HashMap<>();
    private final Deque<Draft> drafts = new ArrayDeque<>(List.of(new Draft()));
    private boolean onlyColumns;

    public Translation(ClientSession client, Cancellation cancellation) {
        this.client = client;
        this.cancellation = cancellation;
        main = this;
        outer = List.of();
        fingerprints = new Fingerprints();
        byRows = new IdentityHashMap<>();
    }

    private Translation(Translation around, List<DataFrame> inputs) {
        client = around.client;
        cancellation = around.cancellation;
        main = around.main;
        outer = LogicalPlan.concat(around.outer, List.of(inputs));
        fingerprints = around.fingerprints;
        byRows = around.byRows;
    }

    /** A relation's columns, for which no rows are loaded that need not be. */
    public static StructType schemaOf(Relation relation, ClientSession client, Cancellation cancellation) {
        Translation translation = new Translation(client, cancellation);
        translation.onlyColumns = true;
        return translation.relation(relation).schema();
    }

    boolean wantsOnlyColumns() {
        return main.onlyColumns;
    }

    public ClientSession client() {
        return client;
    }

    public Cancellation cancellation() {
        return cancellation;
    }

    /** While another relation is being translated, this one becomes its next input. */
    public DataFrame relation(Relation relation) {
        TranslatedRelation input = used(DeepStack.call(() -> translated(relation)));
        drafts.element().inputs.add(input);
        return input.rows();
    }

    /** {@code inputs} are the DataFrames that the expression is evaluated over: none, one, or the sides of a join. */
    public Column column(Expression expression, List<DataFrame> inputs) {
        return new Expressions(this, inputs).translate(expression);
    }

    Column[] columns(List<Expression> expressions, DataFrame input) {
        return expressions.stream().map(each -> column(each, List.of(input))).toArray(Column[]::new);
    }

    /** Keeps the relation that is being translated from later requests, since it holds a result or a part of this one. */
    public void preventReuse() {
        dependOn(Reuse.NEVER);
    }

    /** Makes later requests find the rows that the engine has been told to cache for a relation. */
    public void pin(Relation relation) {
        DeepStack.perform(
                () -> client.recentRelations().pin(fingerprints.of(relation).hash(), translated(relation)));
    }

    /** Stores a relation's rows, and gives the id by which the client will name them. */
    public String checkpoint(Relation relation) {
        DataFrame rows = relation(relation);
        DataFrame copy = rows.checkpoint().toDF();
        return client.kept().addCheckpoint(new Checkpoint(copy, new PartitionRelations(this).ofCopy(rows, copy)));
    }

    /** As {@link #checkpoint}, but keeps only the analyzed query. */
    public String keep(Relation relation) {
        DataFrame rows = relation(relation);
        return client.kept().addCheckpoint(new Checkpoint(rows, relationOf(rows).partitioning()));
    }

    /** What the relations have observed, once their query has run. */
    public List<ObservedMetrics> observedMetrics() {
        return drafts.getLast().reuse.observed().stream()
                .map(Observations::message)
                .toList();
    }

    /** Analyzes a plan without inputs, whose expressions may read the queries around it. */
    DataFrame source(LogicalPlan unresolved) {
        return outer.isEmpty()
                ? Internals.source(client.session(), unresolved)
                : Internals.derive(inside(Internals.source(client.session(), LocalRelation.oneRow())), unresolved);
    }

    /** The subquery with a plan id, which reads no outer column. */
    DataFrame withPlanId(long planId) {
        return used(translated(reference(planId))).rows();
    }

    /** The subquery with a plan id, which may read the columns of {@code inputs}. */
    DataFrame subquery(long planId, List<DataFrame> inputs) {
        return correlated(reference(planId), inputs);
    }

    /** Nothing marks an outer column in a message. So it is one that the subquery cannot find in itself. */
    DataFrame correlated(Relation subquery, List<DataFrame> inputs) {
        if (outer.isEmpty()) {
            try {
                return used(translated(subquery)).rows();
            } catch (SinterException e) {
                if (!e.sqlState().equals("42703") && !e.sqlState().equals("42704")) {
                    throw e;
                }
            }
        }
        return used(new Translation(this, inputs).translated(subquery)).rows();
    }

    /** Makes the relation that is being translated a join, and gives its sides, which share no attribute. */
    List<DataFrame> sides(DataFrame left, DataFrame right) {
        Draft draft = drafts.element();
        draft.kind = Kind.JOIN;
        draft.inputs.clear();
        draft.inputs.add(noted(relationOf(left).copiedAs(Internals.copy(left))));
        draft.inputs.add(noted(relationOf(right).copiedAs(Internals.apart(left, right))));
        return draft.inputs.stream().map(TranslatedRelation::rows).toList();
    }

    void countExpression() {
        drafts.element().expressions++;
    }

    void partitionedBy(@Nullable AskedPartitioning partitioning) {
        drafts.element().partitioning = partitioning;
    }

    void observe(Observation observation, long planId) {
        dependOn(new Reuse(false, List.of(), List.of(new Reuse.Observed(observation, planId))));
        if (drafts.element().reuse.observed().stream()
                        .filter(each -> each.observation().name().equals(observation.name()))
                        .count()
                > 1) {
            throw new SinterException("42710", "Two observations have the name " + observation.name())
                    .named("DUPLICATED_METRICS_NAME", "metricName", observation.name());
        }
    }

    /** A DataFrame that is none of the client's relations has no id and no inputs. */
    TranslatedRelation relationOf(DataFrame rows) {
        TranslatedRelation known = byRows.get(rows);
        return known != null
                ? known
                : new TranslatedRelation(List.of(), rows, Kind.STEP, List.of(), null, Reuse.ALWAYS);
    }

    List<List<DataFrame>> outerInputs() {
        return outer;
    }

    private Relation reference(long planId) {
        for (Draft draft : drafts) {
            Relation subquery = draft.subqueries.get(planId);
            if (subquery != null) {
                return subquery;
            }
            // This relation's fingerprint does not cover a subquery that is listed further up.
            draft.reuse = draft.reuse.and(Reuse.NEVER);
        }
        throw new SinterException("42704", "The request does not list the subquery with the plan id " + planId);
    }

    private TranslatedRelation translated(Relation relation) {
        cancellation.check();
        Fingerprint fingerprint = fingerprints.of(relation);
        TranslatedRelation result = done.get(fingerprint.hash());
        if (result == null) {
            TranslatedRelation earlier = main.earlier(fingerprint.hash());
            result = earlier != null ? earlier : translateAfresh(relation, fingerprint);
            if (!outer.isEmpty() && !Internals.isInside(result.rows())) {
                result = result.copiedAs(inside(result.rows()));
            }
            done.put(fingerprint.hash(), noted(result));
        }
        return result;
    }

    private @Nullable TranslatedRelation earlier(ByteString hash) {
        if (done.containsKey(hash)) {
            return done.get(hash);
        }
        TranslatedRelation kept = client.recentRelations().find(hash, Moment.of(client.state()));
        return kept != null
                        && kept.reuse().checks().stream()
                                .allMatch(check -> checked.computeIfAbsent(check, BooleanSupplier::getAsBoolean))
                ? kept
                : null;
    }

    private TranslatedRelation translateAfresh(Relation relation, Fingerprint fingerprint) {
        Moment moment = Moment.of(client.state());
        Instant start = Instant.now();
        Draft draft = new Draft();
        drafts.push(draft);
        DataFrame rows;
        try {
            Relation step = unwrapped(relation, draft);
            rows = new Relations(this).translate(step);
            if (PartitionRelations.areKeptBy(step) && !draft.inputs.isEmpty()) {
                draft.partitioning =
                        PartitionRelations.after(step, draft.inputs.get(0).partitioning());
            }
        } finally {
            drafts.pop();
        }
        if (!draft.planIds.isEmpty() && outer.isEmpty()) {
            // Keys from expr("uuid()") must be the same in each action, and on both sides of a join.
            rows = Internals.seeded(
                    rows,
                    client.seed() ^ fingerprint.hash().asReadOnlyByteBuffer().getLong());
        }
        boolean isSql = SqlRelations.isSql(relation);
        boolean isLocal = Relations.isLocalData(relation);
        long weight = BYTES_PER_RELATION
                + (long) BYTES_PER_COLUMN * Internals.plan(rows).output().size()
                + (long) (isLocal ? 2 : EXPRESSION_GROWTH) * fingerprint.ownBytes();
        Reuse reuse = RecentRelations.takes(weight) ? draft.reuse : draft.reuse.and(Reuse.NEVER);
        if (reuse.allowed() && (isSql || relation.hasRead() || relation.hasUnresolvedTableValuedFunction())) {
            reuse = reuse.and(FileChecks.of(rows, start));
        }
        // Each relation needs a DataFrame of its own, by which its columns' expressions find it.
        TranslatedRelation result = new TranslatedRelation(
                draft.planIds,
                draft.inputs.isEmpty() || byRows.containsKey(rows) ? Internals.copy(rows) : rows,
                draft.kind,
                isSql ? List.of() : draft.inputs,
                draft.partitioning,
                reuse);
        if (!isLocal) {
            HeldBytes.charge(
                    Internals.plan(result.rows()),
                    fingerprint.ownBytes() + (long) BYTES_PER_EXPRESSION * draft.expressions);
        }
        if (reuse.allowed() && outer.isEmpty() && moment.equals(Moment.of(client.state()))) {
            boolean isSource = isLocal || relation.getRead().hasDataSource();
            client.recentRelations().add(fingerprint.hash(), result, isSource, weight, moment);
        }
        return result;
    }

    /** The relation inside those that only list its subqueries. */
    private static Relation unwrapped(Relation relation, Draft draft) {
        if (relation.getCommon().hasPlanId()) {
            draft.planIds.add(relation.getCommon().getPlanId());
        }
        if (relation.getSetOp().getSetOpType() == SetOpType.SET_OP_TYPE_UNION) {
            draft.kind = Kind.UNION;
        }
        if (!relation.hasWithRelations() || SqlRelations.isSql(relation)) {
            return relation;
        }
        WithRelations with = relation.getWithRelations();
        with.getReferencesList()
                .forEach(subquery -> draft.subqueries.put(subquery.getCommon().getPlanId(), subquery));
        return unwrapped(with.getRoot(), draft);
    }

    private DataFrame inside(DataFrame rows) {
        List<List<Attribute>> columns = outer.stream()
                .map(inputs -> inputs.stream()
                        .flatMap(input -> Internals.plan(input).output().stream())
                        .toList())
                .toList();
        return Internals.inside(columns, rows);
    }

    private TranslatedRelation used(TranslatedRelation relation) {
        dependOn(relation.reuse());
        return relation;
    }

    private TranslatedRelation noted(TranslatedRelation relation) {
        byRows.put(relation.rows(), relation);
        return relation;
    }

    private void dependOn(Reuse reuse) {
        drafts.element().reuse = drafts.element().reuse.and(reuse);
    }
}
