package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.Star;
import dev.sinter.catalog.Names;
import dev.sinter.expression.Attribute;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Expands a star to columns. */
final class StarResolver {
    private StarResolver() {}

    static List<Attribute> expand(Star star, Scope scope) {
        try {
            List<Attribute> columns =
                    star.qualifier().isEmpty() ? scope.input().visible() : columnsOf(star.qualifier(), scope);
            Set<Attribute> excluded = excluded(star, columns);
            List<Attribute> kept = new ArrayList<>();
            for (Attribute column : columns) {
                if (!excluded.contains(column)) {
                    kept.add(
                            (Attribute) column.withQualifier(column.qualifier()).at(star.origin()));
                }
            }
            return kept;
        } catch (SinterException e) {
            throw e.at(star.origin());
        }
    }

    private static List<Attribute> columnsOf(List<String> qualifier, Scope innermost) {
        Set<String> tables = new HashSet<>();
        for (Scope scope = innermost; scope != null; scope = scope.environment().outer()) {
            List<Attribute> columns = new ArrayList<>();
            for (Attribute column : scope.input().all()) {
                if (Names.endsWith(column.qualifier(), qualifier)) {
                    columns.add(column);
                } else if (!column.qualifier().isEmpty()) {
                    tables.add(column.qualifier().get(column.qualifier().size() - 1));
                }
            }
            if (!columns.isEmpty()) {
                return columns;
            }
        }
        String hint = Names.suggest(qualifier.get(qualifier.size() - 1), tables);
        throw new SinterException("42704", "FROM has no table " + Names.quote(qualifier) + hint);
    }

    private static Set<Attribute> excluded(Star star, List<Attribute> columns) {
        Columns candidates = new Columns(columns);
        Set<Attribute> excluded = new HashSet<>();
        for (List<String> name : star.except()) {
            Attribute column = candidates.find(name);
            if (column == null) {
                throw Columns.notFound(name, columns);
            }
            if (!excluded.add(column)) {
                throw new SinterException("42702", "EXCEPT names " + Names.quote(name) + " twice");
            }
        }
        return excluded;
    }
}
