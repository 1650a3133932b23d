package dev.sinter.planner;

import dev.sinter.expression.And;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Expression;
import dev.sinter.expression.IsNull;
import dev.sinter.expression.Literal;
import dev.sinter.expression.Or;
import dev.sinter.optimizer.cost.Estimator;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.physical.join.BroadcastExchangeExec;
import dev.sinter.physical.join.BroadcastJoinExec;
import dev.sinter.plan.Hint;
import dev.sinter.plan.Hinted;
import dev.sinter.plan.Join;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.runtime.RuntimeFilter;
import dev.sinter.runtime.join.JoinSpec;
import dev.sinter.runtime.key.KeyCoding;
import dev.sinter.tree.TreeNode;
import dev.sinter.types.Layout;
import dev.sinter.vector.dictionary.Dictionary;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Plans a join: its keys, its operator, which side is built, and the run-time filters that this side gives to the other. */
final class JoinPlanner {
    /** Keeping the built side costs a pass over its rows after the probe, so it has to be clearly the smaller. */
    private static final double TAIL_COST = 1.5;

    /** The part of the memory budget for all broadcast rows of a plan, which leaves room for their indexes. */
    private static final double BROADCAST_SHARE = 0.35;
    /** Shuffling the streamed side would cost more memory than a build side with this part of that room. */
    private static final double NEGLIGIBLE_SHARE = 0.01;

    private record Equality(Expression left, Expression right, boolean nullSafe) {}

    private final Planner planner;
    private final Join join;
    private final List<Equality> equalities = new ArrayList<>();
    private final List<Expression> others = new ArrayList<>();
    private boolean nullAware;
    private @Nullable Hint hint;
    /** Whether the hint asks for the left side to be built, and likewise the right. */
    private boolean leftHinted;

    private boolean rightHinted;

    JoinPlanner(Planner planner, Join join) {
        this.planner = planner;
        this.join = join;
        splitCondition();
        chooseHint(Hinted.forJoin(join.left()), Hinted.forJoin(join.right()));
    }

    /** Takes the foremost hint that this join can follow. */
    private void chooseHint(@Nullable Hint ofLeft, @Nullable Hint ofRight) {
        Hint left = canFollow(ofLeft, true) ? ofLeft : null;
        Hint right = canFollow(ofRight, false) ? ofRight : null;
        hint = left == null || (right != null && right.compareTo(left) < 0) ? right : left;
        if (hint == Hint.BROADCAST || hint == Hint.SHUFFLE_HASH) {
            leftHinted = left == hint;
            rightHinted = right == hint;
        } else if (hint == Hint.SHUFFLE_REPLICATE_NL) {
            for (Equality equality : equalities) {
                others.add(
                        0,
                        equality.nullSafe()
                                ? Comparison.nullSafeEqual(equality.left(), equality.right())
                                : Comparison.equal(equality.left(), equality.right()));
            }
            equalities.clear();
        }
    }

    private boolean canFollow(@Nullable Hint wanted, boolean ofLeft) {
        if (wanted == null) {
            return false;
        }
        boolean buildable = !ofLeft || (!nullAware && join.type() != JoinType.LEFT_SINGLE);
        return switch (wanted) {
            case BROADCAST -> buildable;
            case SHUFFLE_HASH -> buildable && canPartition();
            case MERGE -> canPartition();
            default -> join.type() == JoinType.INNER;
        };
    }

    /** NOT IN has to know whether any partition has a NULL. */
    private boolean canPartition() {
        return !equalities.isEmpty() && !nullAware;
    }

    Planned plan(Set<Attribute> required) {
        for (Equality equality : equalities) {
            planner.joinsBy(equality.left(), join.left());
            planner.joinsBy(equality.right(), join.right());
        }
        Planned left = planner.planInput(join.left(), join, required);
        Planned right = planner.planInput(join.right(), join, required);
        Map<Attribute, Expression> columns = new HashMap<>(left.columns());
        columns.putAll(right.columns());
        if (join.exists() != null) {
            columns.put(join.exists(), join.exists());
        }
        Set<Attribute> needed = new HashSet<>(required);
        And.of(others).addReferences(needed);
        Projection leftColumns = left.projection(join.left().output(), needed);
        Projection rightColumns = right.projection(join.right().output(), needed);

        double leftRows = planner.estimator().rows(join.left());
        double rightRows = planner.estimator().rows(join.right());
        boolean buildLeft = leftHinted != rightHinted ? leftHinted : buildsLeft(leftRows, rightRows);
        List<JoinSpec.Key> keys = new ArrayList<>();
        for (Equality equality : equalities) {
            Equality compact = compact(equality, left, right, leftRows < rightRows);
            Attribute leftKey = leftColumns.add(compact.left(), "key");
            Attribute rightKey = rightColumns.add(compact.right(), "key");
            keys.add(new JoinSpec.Key(
                    buildLeft ? rightKey : leftKey, buildLeft ? leftKey : rightKey, equality.nullSafe(), null));
        }
        Expression residual = planner.lower(
                And.of(others),
                columns,
                left.plan().facts().and(right.plan().facts()),
                () -> planner.estimator().rows(join));
        PhysicalPlan streamed = (buildLeft ? rightColumns : leftColumns).build();
        PhysicalPlan build = (buildLeft ? leftColumns : rightColumns).build();
        return new Planned(assemble(buildLeft, keys, residual, streamed, build), columns);
    }

    private boolean buildsLeft(double leftRows, double rightRows) {
        return switch (join.type()) {
            case INNER, FULL_OUTER -> leftRows < rightRows;
            case LEFT_SINGLE -> false;
            case RIGHT_OUTER -> leftRows < rightRows * TAIL_COST;
            case LEFT_OUTER, LEFT_SEMI, LEFT_ANTI, EXISTENCE -> !nullAware && leftRows * TAIL_COST < rightRows;
        };
    }

    private PhysicalPlan assemble(
            boolean buildLeft, List<JoinSpec.Key> keys, Expression residual, PhysicalPlan probe, PhysicalPlan build) {
        List<KeyCoding.Key> coded = new ArrayList<>();
        List<Attribute> streamedKeys = new ArrayList<>();
        List<Attribute> buildKeys = new ArrayList<>();
        List<Expression> sameKeys = new ArrayList<>();
        List<JoinSpec.Key> filtering = new ArrayList<>();
        PhysicalPlan streamed = probe;
        for (JoinSpec.Key key : keys) {
            Domain domain = probe.facts().of(key.streamed()).union(build.facts().of(key.build()));
            coded.add(new KeyCoding.Key(key.build().type(), domain, key.nullSafe()));
            streamedKeys.add(key.streamed());
            buildKeys.add(key.build());
            sameKeys.add(Comparison.nullSafeEqual(key.streamed(), key.build()));
            RuntimeFilter filter = null;
            if (isInteger(key.build())
                    && !(key.nullSafe() && domain.nullable())
                    && !JoinSpec.keepsUnmatchedStreamed(join.type(), buildLeft)) {
                filter = planner.newRuntimeFilter(true);
                PhysicalPlan filtered = streamed.withRuntimeFilter(key.streamed(), filter);
                filter = TreeNode.identical(filtered, streamed) ? null : filter;
                streamed = filtered;
            }
            filtering.add(new JoinSpec.Key(key.streamed(), key.build(), key.nullSafe(), filter));
        }
        KeyCoding coding = new KeyCoding(coded);
        boolean keyIsPackedKey = coding.isOwnPackedKey() && isInteger(buildKeys.get(0));
        Projection buildColumns = new Projection(build);
        build.output().forEach(buildColumns::keepInputsOf);
        Attribute buildPackedKey =
                buildColumns.add(keyIsPackedKey ? buildKeys.get(0) : coding.packedKey(buildKeys), "packedKey");
        JoinSpec.Ranges ranges = hint == Hint.SHUFFLE_REPLICATE_NL
                        || hint == Hint.MERGE
                        || others.size() < 2
                        || build.isUniqueBy(buildKeys)
                ? null
                : JoinRanges.find(residual, streamed, build, buildColumns, planner);
        JoinSpec spec = new JoinSpec(
                join.type(),
                buildLeft,
                filtering,
                keyIsPackedKey ? streamedKeys.get(0) : coding.packedKey(streamedKeys),
                keyIsPackedKey ? coding.unchanged() : coding,
                coding.isExact() ? Literal.TRUE : And.of(sameKeys),
                residual,
                ranges,
                join.exists(),
                nullAware,
                join.origin());
        return operator(spec, streamed, buildColumns.build(), buildPackedKey);
    }

    private PhysicalPlan operator(JoinSpec spec, PhysicalPlan streamed, PhysicalPlan build, Attribute packedKey) {
        double buildRows = planner.estimator().rows(spec.buildLeft() ? join.left() : join.right());
        double bytes = buildRows * Estimator.bytesPerRow(build.output());
        boolean broadcast = hint == null ? canBroadcast(bytes) : hint == Hint.BROADCAST;
        boolean canBeProduct = join.type() == JoinType.INNER && spec.ranges() == null;
        if (broadcast || !(canPartition() || canBeProduct)) {
            planner.addBroadcast(bytes);
            return new BroadcastJoinExec(spec, streamed, new BroadcastExchangeExec(packedKey, build));
        }
        double streamedRows = planner.estimator().rows(spec.buildLeft() ? join.right() : join.left());
        PartitionedJoins joins = new PartitionedJoins(spec, packedKey, streamedRows, buildRows, planner.settings());
        return canPartition() ? joins.keyed(streamed, build, hint) : joins.product(streamed, build);
    }

    private boolean canBroadcast(double bytes) {
        double room = BROADCAST_SHARE * planner.context().memory().limit();
        return bytes <= planner.settings().broadcastThreshold()
                && (planner.broadcastBytes() + bytes <= room || bytes <= NEGLIGIBLE_SHARE * room);
    }

    private static boolean isInteger(Attribute key) {
        return key.type().layout() == Layout.INT || key.type().layout() == Layout.LONG;
    }

    /** The same equality on codes or on longs, where the sides allow it. */
    private Equality compact(Equality equality, Planned leftInput, Planned rightInput, boolean leftIsSmaller) {
        Expression left = planner.lower(equality.left(), leftInput);
        Expression right = planner.lower(equality.right(), rightInput);
        // Looking each string of the smaller side up once is cheaper than hashing those of the larger.
        Dictionary dictionary = CodedStrings.dictionaryOf(leftIsSmaller ? right : left);
        if (dictionary != null) {
            return new Equality(
                    CodedStrings.encoded(left, dictionary),
                    CodedStrings.encoded(right, dictionary),
                    equality.nullSafe());
        }
        if (ProvenRanges.fitsLong(left, leftInput.plan().facts())
                && ProvenRanges.fitsLong(right, rightInput.plan().facts())) {
            return new Equality(ProvenRanges.stored(left), ProvenRanges.stored(right), equality.nullSafe());
        }
        return new Equality(left, right, equality.nullSafe());
    }

    private void splitCondition() {
        Expression condition = join.condition();
        if (join.type() == JoinType.LEFT_ANTI
                && condition instanceof Or
                && condition.children().size() == 2
                && condition.child(1).equals(new IsNull(condition.child(0)))) {
            Equality equality = equalityOf(condition.child(0));
            if (equality != null && !equality.nullSafe()) {
                equalities.add(equality);
                nullAware = true;
                return;
            }
        }
        for (Expression conjunct : And.conjunctsOf(condition)) {
            Equality equality = equalityOf(conjunct);
            if (equality == null) {
                others.add(conjunct);
            } else {
                equalities.add(new Equality(
                        guarded(equality.left(), join.left()),
                        guarded(equality.right(), join.right()),
                        equality.nullSafe()));
            }
        }
    }

    /** A key is computed for every row of its side, so one that can fail keeps the conjuncts that were written before it. */
    private Expression guarded(Expression key, LogicalPlan side) {
        List<Expression> guards = new ArrayList<>();
        for (Expression earlier : others) {
            if (key.canFail() && isOver(earlier, side)) {
                guards.add(earlier);
            }
        }
        return guards.isEmpty() ? key : CaseWhen.of(And.of(guards), key, Literal.nullOf(key.type()));
    }

    private @Nullable Equality equalityOf(Expression conjunct) {
        if (!(conjunct instanceof Comparison comparison)) {
            return null;
        }
        boolean nullSafe = comparison.operator() == Comparison.Operator.NULL_SAFE_EQUAL;
        if (!nullSafe && comparison.operator() != Comparison.Operator.EQUAL) {
            return null;
        }
        if (isOver(comparison.left(), join.left()) && isOver(comparison.right(), join.right())) {
            return new Equality(comparison.left(), comparison.right(), nullSafe);
        }
        return isOver(comparison.right(), join.left()) && isOver(comparison.left(), join.right())
                ? new Equality(comparison.right(), comparison.left(), nullSafe)
                : null;
    }

    private static boolean isOver(Expression expression, LogicalPlan side) {
        Set<Attribute> read = expression.references();
        return !read.isEmpty() && side.outputSet().containsAll(read) && expression.deterministic();
    }
}
