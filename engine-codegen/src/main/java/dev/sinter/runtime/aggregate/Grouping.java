package dev.sinter.runtime.aggregate;

import dev.sinter.expression.And;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Facts;
import dev.sinter.expression.Literal;
import dev.sinter.expression.SortOrder;
import dev.sinter.query.QueryContext;
import dev.sinter.runtime.key.KeyCoding;
import dev.sinter.types.Layout;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How an aggregation finds a row's group: the packed key to look up, the check of the keys, and the kind of table. */
public final class Grouping {
    /** A partial table of this many groups stays in the second-level cache. */
    private static final int CACHED_GROUPS = 1 << 15;
    /** A partial table may grow to this many groups if that promises to save most of the exchange. */
    private static final int MAX_PARTIAL_GROUPS = 1 << 19;

    private static final int MAX_DENSE_SPAN = 1 << 21;
    private static final int SMALL_SPAN = 1 << 12;
    private static final int FEW_GROUPS = 1 << 9;
    /** With fewer groups expected, integers are not looked up by the batch. */
    private static final int MANY_GROUPS = 1 << 13;

    private static final int STRINGS_IN_WIDE_KEYS = 3;
    /** A partial table grows only while a worker expects so many rows for each group. */
    private static final int ROWS_TO_REPAY_A_GROUP = 4;
    /** The share of the memory limit that one partial table should stay within. */
    private static final int BUDGET_SHARE = 8;

    /** A guess at the size of an imperative aggregate's state. */
    private static final int OBJECT_BYTES = 512;

    /** How a table finds a packed key, by the name of its method. */
    public enum Search {
        /** Through open addressing. */
        HASHED("find"),
        /** In an array with a place for each packed key. */
        DENSE("findDense"),
        /** As {@link #DENSE} if the budget has room for the array, and otherwise as {@link #HASHED}. */
        DENSE_IF_ROOM("findDenseOrHashed"),
        /** By looking at the newest group, since rows with equal keys come one after another. */
        ADJACENT("findNewest");

        public final String method;

        Search(String method) {
            this.method = method;
        }
    }

    public final AggregationSpec aggregation;
    public final GroupLayout layout;
    public final Expression packedKey;
    /** Stand for the keys of a group in the table. */
    public final List<Attribute> storedKeys = new ArrayList<>();
    /** Whether a group with the row's packed key is the row's group. */
    public final Expression sameKeys;

    public final Search search;
    /**
     * The range of the first key, if that is a small integer and the only other is a string that may be NULL. Where it is, the
     * integer alone leads to the group, through {@link GroupTable#shortcut}.
     */
    public final @Nullable Domain shortcutRange;

    final long span;
    final KeyCoding coding;

    /** With what is proven about the input, and its order. */
    public Grouping(AggregationSpec aggregation, Facts facts, List<SortOrder> order) {
        this.aggregation = aggregation;
        this.layout = new GroupLayout(aggregation.slots());
        List<KeyCoding.Key> keys = new ArrayList<>();
        List<Expression> equalities = new ArrayList<>();
        for (Attribute key : aggregation.keys()) {
            keys.add(new KeyCoding.Key(key.type(), facts.of(key), true));
            Attribute stored = key.withNewId();
            storedKeys.add(stored);
            equalities.add(Comparison.nullSafeEqual(key, stored));
        }
        coding = new KeyCoding(keys);
        packedKey = coding.packedKey(aggregation.keys());
        sameKeys = coding.isExact() ? Literal.TRUE : And.of(equalities);
        span = coding.span();
        boolean partial = aggregation.mode() == AggregationSpec.Mode.PARTIAL;
        List<Expression> sortedBy = SortOrder.keysOf(order);
        if (!partial
                && !keys.isEmpty()
                && sortedBy.size() >= keys.size()
                && aggregation.keys().containsAll(sortedBy.subList(0, keys.size()))
                && sortedBy.subList(0, keys.size()).containsAll(aggregation.keys())) {
            search = Search.ADJACENT;
        } else {
            boolean few = span <= SMALL_SPAN || (partial && span <= Math.min(MAX_DENSE_SPAN, aggregation.rows()));
            Search dense = span <= SMALL_SPAN ? Search.DENSE : Search.DENSE_IF_ROOM;
            search = span > 0 && few ? dense : Search.HASHED;
        }
        shortcutRange = partial && keys.size() == 2 && hasShortcut(keys.get(0), keys.get(1), aggregation.rows())
                ? keys.get(0).domain()
                : null;
    }

    private static boolean hasShortcut(KeyCoding.Key first, KeyCoding.Key second, double rows) {
        return first.type().layout() == Layout.INT
                && !first.domain().nullable()
                && (double) first.domain().max() - first.domain().min() < Math.min(CACHED_GROUPS, rows / 4)
                && first.domain().min() <= first.domain().max()
                && second.type().layout() == Layout.BYTES
                && second.domain().nullable();
    }

    /** Whether the groups are proven so few, and their states so small, that partitioning them would only cost time. */
    public boolean hasFewGroups() {
        return span > 0 && span <= FEW_GROUPS && aggregation.objects().isEmpty();
    }

    /** Whether generated code should leave the keys to {@link WideKeys}. */
    public boolean hasWideKeys() {
        return search == Search.HASHED
                && coding.count(Layout.BYTES) >= STRINGS_IN_WIDE_KEYS
                && coding.count(Layout.NESTED) == 0;
    }

    /** Whether a {@link GroupLookup} may save time. A final table holds a partition, which fits the cache. */
    public boolean gainsByBatches() {
        return search == Search.HASHED
                && aggregation.mode() == AggregationSpec.Mode.PARTIAL
                && coding.suitsBatches()
                && (coding.count(Layout.BYTES) > 0 || aggregation.groups() >= MANY_GROUPS);
    }

    public GroupTable newTable(QueryContext context) {
        int maxGroups = Integer.MAX_VALUE;
        int highest = 0;
        if (aggregation.mode() == AggregationSpec.Mode.PARTIAL) {
            boolean reduces =
                    aggregation.groups() <= MAX_PARTIAL_GROUPS / 2.0 && aggregation.rows() > 8 * aggregation.groups();
            long groupBytes = 2
                    * (8L * layout.stride
                            + 128L * layout.holders
                            + 16L * aggregation.output().size()
                            + 16);
            groupBytes += (long) OBJECT_BYTES * aggregation.objects().size();
            long affordable =
                    context.memory().limit() / BUDGET_SHARE / context.workers().threads() / groupBytes;
            int wanted = search != Search.HASHED
                    ? Integer.MAX_VALUE
                    : (reduces ? MAX_PARTIAL_GROUPS : CACHED_GROUPS) - PartialLimit.OVERSHOOT;
            maxGroups = (int) Math.max(2, Math.min(wanted, affordable));
            long repaid = (long) (aggregation.rows() / context.workers().threads() / ROWS_TO_REPAY_A_GROUP);
            highest = search != Search.HASHED ? 0 : (int) Math.min(Math.min(MAX_PARTIAL_GROUPS, affordable), repaid);
        }
        return new GroupTable(this, new PartialLimit(maxGroups, highest), context);
    }
}
