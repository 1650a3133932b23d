package dev.sinter;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.NamedExpression;
import dev.sinter.plan.Project;
import dev.sinter.text.Names;
import dev.sinter.tree.TreeNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Adds columns to a Dataset, or puts them in the place of those with their names. */
final class AddedColumns {
    private AddedColumns() {}

    static DataFrame to(DataFrame frame, Map<String, Column> values) {
        List<Attribute> old = frame.plan.output();
        List<Column> added = new ArrayList<>();
        List<Integer> places = new ArrayList<>();
        Set<String> names = new HashSet<>();
        int width = old.size();
        for (Map.Entry<String, Column> value : values.entrySet()) {
            String name = value.getKey();
            if (!names.add(Names.key(name))) {
                throw new SinterException("42711", "withColumns got two columns named " + Names.quote(name));
            }
            int before = places.size();
            for (int i = 0; i < old.size(); i++) {
                if (old.get(i).name().equalsIgnoreCase(name)) {
                    places.add(i);
                }
            }
            if (places.size() == before) {
                places.add(width++);
            }
            added.addAll(
                    Collections.nCopies(places.size() - before, value.getValue().as(name)));
        }
        // Long chains of these steps are common, so the old columns are not analyzed again unless they have to be.
        if (Joins.select(frame, added).plan instanceof Project alone
                && TreeNode.identical(alone.child(), frame.plan)
                && alone.columns().size() == added.size()) {
            List<NamedExpression> columns = placed(old, alone.columns(), places);
            return new DataFrame(frame.session, new Project(columns, frame.plan), frame.lineage.derived());
        }
        DataFrame result =
                Joins.select(frame, placed(old.stream().map(Column::of).toList(), added, places));
        if (result.plan.output().size() != width) {
            throw new SinterException("42000", "Each name takes one column, which " + values + " does not give");
        }
        return result;
    }

    private static <E> List<E> placed(List<? extends E> old, List<? extends E> added, List<Integer> places) {
        List<E> all = new ArrayList<>(old);
        for (int i = 0; i < added.size(); i++) {
            if (places.get(i) < old.size()) {
                all.set(places.get(i), added.get(i));
            } else {
                all.add(added.get(i));
            }
        }
        return all;
    }
}
