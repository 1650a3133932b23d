package dev.sinter.aggregate.state;

import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Hashing;
import java.util.Arrays;

/** Doubles with weights, in which adding, removing and finding by rank take logarithmic time. It is a treap. */
final class RankTree {
    private static final int NODE_BYTES = 36;

    // Node 0 stands for no node, and weighs nothing.
    private double[] values = new double[4];
    private long[] weights = new long[4];
    private long[] totals = new long[4];
    private int[] lefts = new int[4];
    private int[] rights = new int[4];
    private int root;
    private int used = 1;
    /** The first of the removed nodes, which are linked through {@link #lefts}. */
    private int free;

    /** The sum of the weights. */
    long count() {
        return totals[root];
    }

    /** Adds to a value's weight. A negative amount takes away what was added before. */
    void add(double value, long weight) {
        if (weight > 0) {
            Frequencies.sum(count(), weight);
        }
        if (free == 0 && used == values.length) {
            grow();
        }
        root = add(root, value, weight);
    }

    /** The value of a rank, counted from 0 in ascending order. */
    double at(long rank) {
        int node = root;
        long rest = rank;
        while (true) {
            long before = totals[lefts[node]];
            if (rest < before) {
                node = lefts[node];
            } else if (rest - before < weights[node]) {
                return values[node];
            } else {
                rest -= before + weights[node];
                node = rights[node];
            }
        }
    }

    long retainedBytes() {
        return Lists.OVERHEAD + Lists.counted((long) NODE_BYTES * values.length, used);
    }

    private int add(int node, double value, long weight) {
        if (node == 0) {
            return leaf(value, weight);
        }
        int order = Double.compare(value, values[node]);
        if (order == 0) {
            weights[node] += weight;
            return weights[node] == 0 ? discard(node) : recount(node);
        }
        int[] near = order < 0 ? lefts : rights;
        int[] far = order < 0 ? rights : lefts;
        int child = add(near[node], value, weight);
        if (child == 0 || !outranks(child, node)) {
            near[node] = child;
            return recount(node);
        }
        near[node] = far[child];
        far[child] = recount(node);
        return recount(child);
    }

    private int leaf(double value, long weight) {
        int node = free != 0 ? free : used++;
        free = lefts[node];
        values[node] = value;
        weights[node] = weight;
        lefts[node] = 0;
        rights[node] = 0;
        return recount(node);
    }

    private int discard(int node) {
        int rest = merge(lefts[node], rights[node]);
        lefts[node] = free;
        free = node;
        return rest;
    }

    private int merge(int left, int right) {
        if (left == 0 || right == 0) {
            return left + right;
        }
        if (outranks(left, right)) {
            rights[left] = merge(rights[left], right);
            return recount(left);
        }
        lefts[right] = merge(left, lefts[right]);
        return recount(right);
    }

    private static boolean outranks(int node, int other) {
        return Hashing.of((long) node) > Hashing.of((long) other);
    }

    private int recount(int node) {
        totals[node] = totals[lefts[node]] + weights[node] + totals[rights[node]];
        return node;
    }

    private void grow() {
        int length = ColumnVector.grown(0, 2L * values.length);
        values = Arrays.copyOf(values, length);
        weights = Arrays.copyOf(weights, length);
        totals = Arrays.copyOf(totals, length);
        lefts = Arrays.copyOf(lefts, length);
        rights = Arrays.copyOf(rights, length);
    }
}
