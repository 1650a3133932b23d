package dev.sinter;

import dev.sinter.analysis.unresolved.Select;
import dev.sinter.analysis.unresolved.UnresolvedAttribute;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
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
import java.util.function.Predicate;

/** Adds, replaces, renames and drops the columns of a Dataset. */
final class ColumnChanges {
    private ColumnChanges() {}

    static DataFrame withColumns(DataFrame frame, Map<String, Column> values) {
        List<Attribute> old = frame.plan.output();
        List<Column> added = new ArrayList<>();
        List<Integer> places = new ArrayList<>();
        Set<String> names = new HashSet<>();
        int width = old.size();
        for (Map.Entry<String, Column> value : values.entrySet()) {
            String name = value.getKey();
            if (!names.add(Names.key(name))) {
                throw new SinterException("42711", "withColumns got two columns named " + Names.quote(name))
                        .named("COLUMN_ALREADY_EXISTS", "columnName", Names.quote(name));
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
        if (frame.selected(added).plan instanceof Project alone
                && TreeNode.identical(alone.child(), frame.plan)
                && alone.columns().size() == added.size()) {
            List<NamedExpression> columns = placed(old, alone.columns(), places);
            return new DataFrame(frame.session, new Project(columns, frame.plan), frame.lineage.derived());
        }
        DataFrame result = frame.selected(placed(old.stream().map(Column::of).toList(), added, places));
        if (result.plan.output().size() != width) {
            throw new SinterException("42000", "Each name takes one column, which " + values + " does not give");
        }
        return result;
    }

    static DataFrame renameAll(DataFrame frame, String[] names) {
        if (names.length != frame.plan.output().size()) {
            throw new SinterException("42802", "toDF got " + names.length + " names for the columns " + frame)
                    .named("ASSIGNMENT_ARITY_MISMATCH");
        }
        List<Expression> items = new ArrayList<>();
        for (Attribute column : frame.plan.output()) {
            items.add(new Alias(column, names[items.size()]));
        }
        return frame.derive(new Select(items, frame.plan));
    }

    static DataFrame rename(DataFrame frame, Map<String, String> newNames) {
        List<Expression> items = new ArrayList<>();
        for (Attribute column : frame.plan.output()) {
            String name = column.name();
            for (Map.Entry<String, String> renaming : newNames.entrySet()) {
                name = name.equalsIgnoreCase(renaming.getKey()) ? renaming.getValue() : name;
            }
            items.add(name.equals(column.name()) ? column : new Alias(column, name));
        }
        return frame.derive(new Select(items, frame.plan));
    }

    static DataFrame drop(DataFrame frame, List<Column> columns) {
        Set<Attribute> dropped = new HashSet<>();
        for (Column column : columns) {
            if (column.operand() instanceof UnresolvedAttribute name
                    && name.parts().size() == 1) {
                frame.plan.output().stream()
                        .filter(each -> each.name().equalsIgnoreCase(name.name()))
                        .forEach(dropped::add);
                continue;
            }
            try {
                dropped.addAll(frame.select(column).plan.output());
            } catch (SinterException e) {
                if (!MissingReferences.isMissingColumn(e)) {
                    throw e;
                }
            }
        }
        return without(frame, dropped::contains);
    }

    static DataFrame without(DataFrame frame, Predicate<Attribute> dropped) {
        List<Attribute> kept = new ArrayList<>(frame.plan.output());
        kept.removeIf(dropped);
        return frame.derive(new Select(kept, frame.plan));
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
