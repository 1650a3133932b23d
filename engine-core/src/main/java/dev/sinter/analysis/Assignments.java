package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.FieldsByName;
import dev.sinter.analysis.unresolved.MergeClause;
import dev.sinter.analysis.unresolved.MergeClause.Assignment;
import dev.sinter.analysis.unresolved.UnresolvedAttribute;
import dev.sinter.analysis.unresolved.UnresolvedChange;
import dev.sinter.analysis.unresolved.UnresolvedMember;
import dev.sinter.cast.CastRules;
import dev.sinter.cast.Casts;
import dev.sinter.cast.StoreAssignment;
import dev.sinter.coercion.Widening;
import dev.sinter.context.Dialect;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.NamedExpression;
import dev.sinter.function.collection.StructFunctions;
import dev.sinter.function.text.LimitedText;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.text.Names;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.Layout;
import dev.sinter.types.StructType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Resolves the SET or the VALUES of one clause to a whole row, as its table stores it. */
final class Assignments {
    /** An assignment, and the positions of the column and then of the fields that its name leads to. */
    private record Located(List<Integer> path, Assignment written) {}

    private final UnresolvedChange.Target table;
    private final Columns columns;
    private final AnalysisContext environment;

    Assignments(UnresolvedChange.Target table, Columns columns, AnalysisContext environment) {
        this.table = table;
        this.columns = columns;
        this.environment = environment;
    }

    /** A value for each column. One that the clause leaves out stays as it is, or in a new row gets its default. */
    List<Expression> row(MergeClause clause, Scope scope, List<Attribute> source) {
        boolean inserts = clause.rows() == MergeClause.Rows.NOT_MATCHED;
        List<Located> all = clause.takesAll() ? allFrom(source, clause) : locate(clause.assignments(), inserts);
        List<Expression> row = new ArrayList<>();
        for (int i = 0; i < table.schema().size(); i++) {
            Field field = table.schema().field(i);
            List<Located> own = within(all, 0, i);
            if (own.isEmpty()) {
                row.add(
                        inserts
                                ? limited(defaultOf(field), field).at(clause.origin())
                                : columns.visible().get(i));
            } else {
                Expression value = changed(columns.visible().get(i), List.of(field.name()), own, scope);
                row.add(limited(value, field).at(own.get(0).written().origin()));
            }
        }
        return row;
    }

    private List<Located> allFrom(List<Attribute> source, MergeClause clause) {
        Columns given = new Columns(source);
        List<Located> all = new ArrayList<>();
        for (int i = 0; i < table.schema().size(); i++) {
            Field field = table.schema().field(i);
            List<String> name = List.of(field.name());
            Attribute column = given.find(name);
            if (column == null && table.evolves()) {
                continue;
            } else if (column == null) {
                throw new SinterException(
                                "42601",
                                "The source has no column " + Names.quote(name)
                                        + ", and * takes all of the target's from it")
                        .at(clause.origin());
            }
            environment.files().uses().names(name);
            take(column, column.type(), field.type(), List.of(i), clause, all);
        }
        return all;
    }

    /** An update leaves those fields of a struct as they are which the source's struct lacks. */
    private void take(
            Expression value,
            DataType given,
            DataType stored,
            List<Integer> path,
            MergeClause clause,
            List<Located> all) {
        if (table.evolves()
                && clause.rows() == MergeClause.Rows.MATCHED
                && given instanceof StructType from
                && stored instanceof StructType to
                && lacksFields(from, to)) {
            for (Field field : from.fieldList()) {
                int ordinal = StructFunctions.ordinal(to, field.name());
                take(
                        new UnresolvedMember(value, field.name()),
                        field.type(),
                        to.field(ordinal).type(),
                        LogicalPlan.concat(path, List.of(ordinal)),
                        clause,
                        all);
            }
        } else {
            all.add(new Located(path, new Assignment(List.of(), value, clause.origin())));
        }
    }

    private static boolean lacksFields(StructType given, StructType stored) {
        for (Field field : stored.fieldList()) {
            int ordinal = Widening.indexOf(given.fieldList(), field.name());
            if (ordinal < 0
                    || (given.field(ordinal).type() instanceof StructType from
                            && field.type() instanceof StructType to
                            && lacksFields(from, to))) {
                return true;
            }
        }
        return false;
    }

    private List<Located> locate(List<Assignment> written, boolean inserts) {
        boolean byPosition = written.get(0).name().isEmpty();
        if (byPosition && written.size() != table.schema().size()) {
            throw new SinterException(
                            "21S01",
                            "INSERT into " + Names.quote(table.name()) + " needs "
                                    + table.schema().size() + " columns, but got " + written.size())
                    .at(written.get(0).origin());
        }
        List<Located> all = new ArrayList<>();
        for (Assignment assignment : written) {
            try {
                List<Integer> path = byPosition ? List.of(all.size()) : pathOf(assignment.name());
                if (inserts && path.size() > 1) {
                    throw SinterException.unsupported("a field of a struct among the columns of INSERT");
                }
                all.add(new Located(path, assignment));
            } catch (SinterException e) {
                throw e.at(assignment.origin());
            }
        }
        return all;
    }

    private List<Integer> pathOf(List<String> name) {
        for (int length = name.size(); length > 0; length--) {
            Attribute column = columns.find(name.subList(0, length));
            if (column == null) {
                continue;
            }
            List<Integer> path = new ArrayList<>(List.of(columns.visible().indexOf(column)));
            DataType type = column.type();
            for (int i = length; i < name.size(); i++) {
                if (!(type instanceof StructType struct)) {
                    throw new SinterException(
                            "42000",
                            "Only a struct has fields to set, and " + Names.quote(name.subList(0, i)) + " is "
                                    + type.sql());
                }
                int ordinal = StructFunctions.ordinal(struct, name.get(i));
                path.add(ordinal);
                type = struct.field(ordinal).type();
            }
            return path;
        }
        throw Columns.notFound(name, columns.visible());
    }

    private static List<Located> within(List<Located> all, int depth, int position) {
        List<Located> found = new ArrayList<>(all);
        found.removeIf(each -> each.path().get(depth) != position);
        return found;
    }

    /** A column or a field after the assignments to it, or to fields within it. As in Delta Lake, those fill a NULL struct. */
    private Expression changed(Expression old, List<String> name, List<Located> own, Scope scope) {
        if (own.isEmpty()) {
            return old;
        }
        for (Located each : own) {
            if (each.path().size() > name.size()) {
                continue;
            }
            if (own.size() > 1) {
                throw new SinterException("42701", Names.quote(name) + " gets more than one value")
                        .named("DUPLICATE_ASSIGNMENTS")
                        .at(own.get(1).written().origin());
            }
            try {
                return value(each, old.type(), name, scope);
            } catch (SinterException e) {
                throw e.at(each.written().origin());
            }
        }
        StructType struct = (StructType) old.type();
        List<NamedExpression> fields = new ArrayList<>();
        for (int i = 0; i < struct.size(); i++) {
            String field = struct.field(i).name();
            List<String> inner = LogicalPlan.concat(name, List.of(field));
            fields.add(new Alias(
                    changed(StructFunctions.field(old, i), inner, within(own, name.size(), i), scope), field));
        }
        return Casts.to(StructFunctions.of(fields), struct, environment.dialect());
    }

    private Expression value(Located assignment, DataType type, List<String> name, Scope scope) {
        Expression written = ParameterTyping.expecting(assignment.written().value(), type);
        if (written instanceof UnresolvedAttribute word
                && word.parts().size() == 1
                && word.name().equalsIgnoreCase("DEFAULT")
                && !scope.hasOwnColumn(word.parts())) {
            return name.size() > 1
                    ? Literal.nullOf(type)
                    : defaultOf(table.schema().field(assignment.path().get(0)));
        }
        Expression value = ExpressionResolver.resolve(written, scope);
        DoubleQuotes.checkKey(written, value, scope);
        Placement.requireScalar(value, "an assignment");
        if (value.type().layout() == Layout.NESTED && !value.type().equals(type)) {
            value = ExpressionResolver.resolve(
                    FieldsByName.convert(written, value.type(), type, name, this::fieldOfSameName), scope);
        }
        // Unlike INSERT, Delta Lake takes whatever can be cast.
        Dialect dialect = environment.dialect();
        boolean allowed = StoreAssignment.allows(value.type(), type, dialect)
                || (!dialect.storeAssignmentPolicy().equals("strict") && CastRules.canCast(value.type(), type));
        if (!allowed) {
            throw new SinterException(
                    "42K09",
                    Names.quote(name) + " of " + Names.quote(table.name()) + " is " + type.sql() + ", and cannot store "
                            + value.type().sql());
        }
        return StoreAssignment.cast(value, type, dialect);
    }

    private @Nullable String fieldOfSameName(List<String> path, StructType given, StructType wanted) {
        String name = path.get(path.size() - 1);
        if (table.evolves()
                && given.fieldList().stream()
                        .allMatch(field -> Widening.indexOf(wanted.fieldList(), field.name()) >= 0)) {
            return Widening.indexOf(given.fieldList(), name) < 0 ? null : name;
        }
        if (given.size() != wanted.size() || Widening.indexOf(given.fieldList(), name) < 0) {
            throw new SinterException(
                    "42846",
                    Names.quote(path.subList(0, path.size() - 1)) + " is " + wanted.sql()
                            + ", whose fields are set by name, and cannot store " + given.sql());
        }
        return name;
    }

    private Expression defaultOf(Field field) {
        Expression written = table.defaults().get(field.name());
        return written == null
                ? Literal.nullOf(field.type())
                : ExpressionResolver.resolve(written, Scope.of(environment));
    }

    private static Expression limited(Expression value, Field field) {
        return field.limit() == null ? value : LimitedText.stored(value, field.limit(), field.name());
    }
}
