package dev.sinter.optimizer.cost;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the cheapest bushy tree: exactly over the connected subsets of a small graph, and greedily in a large one. */
final class JoinSearch {
    private static final int MOST_FOR_EXACT = 12;

    private final JoinGraph graph;
    private final JoinCosts costs;

    JoinSearch(JoinGraph graph, JoinCosts costs) {
        this.graph = graph;
        this.costs = costs;
    }

    JoinTree best() {
        int size = graph.relations.length;
        List<JoinTree> parts = new ArrayList<>();
        @Nullable JoinTree[] best = size <= MOST_FOR_EXACT ? connectedTrees() : null;
        for (long rest = (1L << size) - 1; rest != 0; ) {
            long component = reach(rest);
            JoinTree whole = best == null ? null : best[(int) component];
            if (whole != null) {
                parts.add(whole);
            }
            for (long each = component; whole == null && each != 0; each &= each - 1) {
                parts.add(costs.relation(Long.numberOfTrailingZeros(each)));
            }
            rest &= ~component;
        }
        while (parts.size() > 1) {
            mergeCheapest(parts);
        }
        return parts.get(0);
    }

    /** The part of a set that is connected to its first relation. */
    private long reach(long set) {
        long reached = Long.lowestOneBit(set);
        for (long added = reached; added != 0; reached |= added) {
            added = graph.neighboursOf(added) & set & ~reached;
        }
        return reached;
    }

    /** The best tree for each connected set, indexed by the set. */
    private @Nullable JoinTree[] connectedTrees() {
        @Nullable JoinTree[] best = new JoinTree[1 << graph.relations.length];
        for (int set = 1; set < best.length; set++) {
            int first = Integer.lowestOneBit(set);
            if (set == first) {
                best[set] = costs.relation(Integer.numberOfTrailingZeros(set));
            } else if (reach(set) == set) {
                double rows = costs.rows(set);
                int others = set - first;
                for (int part = others; part != 0; part = (part - 1) & others) {
                    JoinTree left = best[set - part];
                    JoinTree right = best[part];
                    if (left != null && right != null) {
                        best[set] = cheaper(best[set], join(left, right, rows));
                    }
                }
            }
        }
        return best;
    }

    private @Nullable JoinTree join(JoinTree first, JoinTree second, double rows) {
        if (graph.canJoin(first.relations(), second.relations())) {
            return costs.join(first, second, rows);
        }
        return graph.canJoin(second.relations(), first.relations()) ? costs.join(second, first, rows) : null;
    }

    private static @Nullable JoinTree cheaper(@Nullable JoinTree known, @Nullable JoinTree candidate) {
        return known == null || (candidate != null && candidate.cost() < known.cost()) ? candidate : known;
    }

    /** Joins the two parts with the smallest result, and takes a cross product only if no two are connected. */
    private void mergeCheapest(List<JoinTree> parts) {
        JoinTree merged = smallest(parts, true);
        JoinTree chosen = Objects.requireNonNull(merged != null ? merged : smallest(parts, false));
        parts.removeIf(part -> JoinGraph.contains(chosen.relations(), part.relations()));
        parts.add(chosen);
    }

    private @Nullable JoinTree smallest(List<JoinTree> parts, boolean connectedOnly) {
        JoinTree smallest = null;
        for (int i = 0; i < parts.size(); i++) {
            JoinTree first = parts.get(i);
            long partners = connectedOnly ? graph.neighboursOf(first.relations()) : -1;
            for (JoinTree second : parts.subList(i + 1, parts.size())) {
                if ((partners & second.relations()) != 0) {
                    JoinTree joined = join(first, second, costs.rows(first.relations() | second.relations()));
                    if (joined != null && (smallest == null || joined.rows() < smallest.rows())) {
                        smallest = joined;
                    }
                }
            }
        }
        return smallest;
    }
}
