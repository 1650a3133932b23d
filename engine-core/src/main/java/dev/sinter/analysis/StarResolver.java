package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.Star;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Expression;
import dev.sinter.expression.NamedExpression;
import dev.sinter.function.collection.StructFunctions;
import dev.sinter.text.Names;
import dev.sinter.types.Field;
import dev.sinter.types.StructType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Expands a star to the columns of a table or the fields of a struct. */
final class StarResolver {
    private StarResolver() {}

    static List<NamedExpression> expand(Star star, Scope scope) {
        try {
            List<NamedExpression> columns =
                    star.qualifier().isEmpty() ? copies(scope.input().visible()) : columnsOf(star.qualifier(), scope);
            List<NamedExpression> kept = new ArrayList<>();
            for (NamedExpression column : star.except().isEmpty() ? columns : without(star.except(), columns)) {
                scope.environment().files().uses().expansion(column);
                kept.add((NamedExpression) column.at(star.origin()));
            }
            return kept;
        } catch (SinterException e) {
            throw e.at(star.origin());
        }
    }

    /** Each gets the star's place in the text, which the input's own attributes must not. */
    private static List<NamedExpression> copies(List<Attribute> columns) {
        List<NamedExpression> copies = new ArrayList<>(columns.size());
        for (Attribute column : columns) {
            copies.add(column.withQualifier(column.qualifier()));
        }
        return copies;
    }

    private static List<NamedExpression> columnsOf(List<String> qualifier, Scope innermost) {
        Set<String> tables = new HashSet<>();
        for (Scope scope = innermost; scope != null; scope = scope.environment().outer()) {
            List<Attribute> columns = new ArrayList<>();
            List<Attribute> candidates = new ArrayList<>(scope.input().all());
            candidates.removeAll(scope.input().metadata());
            for (Attribute column : candidates) {
                if (Names.endsWith(column.qualifier(), qualifier)) {
                    columns.add(column);
                } else if (!column.qualifier().isEmpty()) {
                    tables.add(column.qualifier().get(column.qualifier().size() - 1));
                }
            }
            if (!columns.isEmpty()) {
                return copies(columns);
            }
            for (int length = qualifier.size(); length > 0; length--) {
                Expression struct = scope.input().findMember(qualifier, length, scope.functionContext());
                if (struct != null && struct.type() instanceof StructType) {
                    return fieldsOf(struct);
                }
            }
        }
        innermost.environment().files().missed(qualifier);
        String hint = Names.suggest(qualifier.get(qualifier.size() - 1), tables);
        throw new SinterException("42704", "FROM has no table or struct " + Names.quote(qualifier) + hint)
                .named("CANNOT_RESOLVE_STAR_EXPAND");
    }

    private static List<NamedExpression> fieldsOf(Expression struct) {
        List<NamedExpression> fields = new ArrayList<>();
        for (Field field : ((StructType) struct.type()).fieldList()) {
            fields.add(new Alias(StructFunctions.field(struct, fields.size()), field.name()));
        }
        return fields;
    }

    /** The columns less those that are named, and with structs rebuilt that lose a field. */
    private static List<NamedExpression> without(List<List<String>> names, List<NamedExpression> columns) {
        List<Attribute> attributes = NamedExpression.attributesOf(columns);
        Columns candidates = new Columns(attributes);
        Map<Attribute, List<List<String>>> paths = new HashMap<>();
        for (List<String> name : names) {
            int length = name.size();
            while (length > 0 && candidates.matching(name.subList(0, length)).isEmpty()) {
                length--;
            }
            Attribute column = length == 0 ? null : candidates.find(name.subList(0, length));
            if (column == null || (length < name.size() && !(column.type() instanceof StructType))) {
                throw Columns.notFound(name, attributes);
            }
            List<String> path = name.subList(length, name.size());
            List<List<String>> earlier = paths.computeIfAbsent(column, absent -> new ArrayList<>());
            if (!earlier.isEmpty() && (path.isEmpty() || earlier.get(0).isEmpty())) {
                throw new SinterException("42702", "EXCEPT names " + Names.quote(column.name()) + " twice")
                        .named("EXCEPT_OVERLAPPING_COLUMNS");
            }
            earlier.add(path);
        }
        List<NamedExpression> kept = new ArrayList<>();
        for (NamedExpression column : columns) {
            List<List<String>> inside = paths.get(column.toAttribute());
            if (inside == null) {
                kept.add(column);
            } else if (!inside.get(0).isEmpty()) {
                Expression struct = column.unaliased();
                Expression rest = StructFunctions.of(without(inside, fieldsOf(struct)));
                Expression value = CaseWhen.unlessNull(struct, rest);
                kept.add(new Alias(value, column.name()));
            }
        }
        return kept;
    }
}
