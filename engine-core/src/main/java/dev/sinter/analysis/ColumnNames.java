package dev.sinter.analysis;

import dev.sinter.analysis.unresolved.Star;
import dev.sinter.analysis.unresolved.UnresolvedArithmetic;
import dev.sinter.analysis.unresolved.UnresolvedAttribute;
import dev.sinter.analysis.unresolved.UnresolvedCast;
import dev.sinter.analysis.unresolved.UnresolvedFunction;
import dev.sinter.analysis.unresolved.UnresolvedLambda;
import dev.sinter.analysis.unresolved.UnresolvedMember;
import dev.sinter.analysis.unresolved.UnresolvedWindow;
import dev.sinter.analysis.unresolved.WindowDefinition;
import dev.sinter.expression.And;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.In;
import dev.sinter.expression.InSubquery;
import dev.sinter.expression.IsNotNull;
import dev.sinter.expression.IsNull;
import dev.sinter.expression.Literal;
import dev.sinter.expression.NamedExpression;
import dev.sinter.expression.Not;
import dev.sinter.expression.Or;
import dev.sinter.expression.ScalarSubquery;
import dev.sinter.expression.SubqueryExpression;
import dev.sinter.function.CustomFunction;
import dev.sinter.function.FunctionRegistry;
import dev.sinter.printer.LiteralPrinter;
import dev.sinter.text.Names;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Layout;
import dev.sinter.types.MapType;
import dev.sinter.types.StructType;
import dev.sinter.types.ops.TypeOps;
import dev.sinter.vector.NestedVector;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/**
 * Names a select item that has no alias, as Spark does. The name comes from the text, so a function's rewrite does not
 * show in it. Spark prints the expression that it built, and so shows default arguments and some names in capitals.
 */
final class ColumnNames {
    /** A name is copied often, and no budget counts it, so a constant of more bytes is not spelled out. */
    private static final int LONGEST_CONSTANT = 1 << 20;

    /** The functions whose default frame Spark writes with ROWS. */
    private static final Set<String> RANKING = Set.of("row_number", "RANK", "DENSE_RANK", "PERCENT_RANK", "ntile");

    private final Scope scope;
    private final FunctionRegistry functions;

    /** The parameters of the lambdas around the node at hand, in lower case. */
    private final List<String> variables = new ArrayList<>();

    private ColumnNames(Scope scope, FunctionRegistry functions) {
        this.scope = scope;
        this.functions = functions;
    }

    /** Some names depend on types, which are known if the item was resolved in this scope and it is {@link Scope#recording()}. */
    static String of(Expression written, Scope scope, FunctionRegistry functions) {
        Expression uncast =
                written instanceof UnresolvedCast || isCastByName(written, functions) ? written.child(0) : written;
        if (uncast instanceof UnresolvedAttribute name && isBareCall(name, scope)) {
            return Names.key(name.name()) + "()";
        } else if (uncast instanceof NamedExpression named) {
            return named.name();
        } else if (uncast instanceof UnresolvedAttribute name
                && scope.columnLength(name.parts()) == name.parts().size()) {
            return uncast.sql();
        }
        return new ColumnNames(scope, functions).spell(written).sql();
    }

    /** Whether a name is that of a function which needs no parentheses, and of no column. */
    static boolean isBareCall(UnresolvedAttribute name, Scope scope) {
        return switch (Names.key(name.name())) {
            case "current_date", "current_timestamp", "current_user" ->
                name.parts().size() == 1 && scope.find(name.parts()) == null;
            default -> false;
        };
    }

    private static boolean isCastByName(Expression node, FunctionRegistry functions) {
        if (!(node instanceof UnresolvedFunction call) || call.children().size() != 1) {
            return false;
        }
        return switch (call.name()) {
            case "boolean",
                    "tinyint",
                    "smallint",
                    "int",
                    "bigint",
                    "float",
                    "double",
                    "decimal",
                    "string",
                    "binary",
                    "date",
                    "time",
                    "timestamp" -> call.lookUpIn(functions).custom(call.name()) == null;
            default -> false;
        };
    }

    /** A tree that prints as Spark's does. */
    private Expression spell(Expression written) {
        if (written instanceof UnresolvedAttribute name) {
            return column(name);
        } else if (written instanceof Literal literal) {
            return literal.isNull() ? written : constant(literal);
        } else if (written instanceof UnresolvedLambda lambda) {
            return lambda(lambda);
        }
        Expression node = written.mapChildren(this::spell);
        if (node instanceof UnresolvedFunction call) {
            return call(call, written);
        } else if (node instanceof UnresolvedCast cast) {
            return cast.target().layout() == Layout.NESTED ? cast.child(0) : node;
        } else if (node instanceof UnresolvedArithmetic arithmetic) {
            DataType left = typeOf(written.child(0));
            DataType right = typeOf(written.child(1));
            String name = left.isNumeric() && right.isNumeric() ? null : TemporalNames.of(arithmetic, left, right);
            return name == null ? node : text(name);
        } else if (node instanceof UnresolvedMember member && typeOf(written.child(0)) instanceof MapType) {
            return text(member.child(0).sql() + "[" + member.name() + "]");
        } else if (node instanceof UnresolvedWindow window) {
            return window(window);
        } else if (node instanceof SubqueryExpression
                && scope.resolutionOf(written) instanceof SubqueryExpression query) {
            return subquery(node, query);
        } else if (node instanceof In && node.children().stream().anyMatch(Star.class::isInstance)) {
            List<Expression> all = CallNames.expanded(node.children(), scope);
            return new In(all.get(0), all.subList(1, all.size()));
        }
        return condition(node);
    }

    /** Void if it is not known. */
    private DataType typeOf(Expression written) {
        Expression resolved = scope.resolutionOf(written);
        return resolved == null || !resolved.resolved() ? AtomicType.NULL : resolved.type();
    }

    /** A table's name is left out, but not the way from a column to its field. */
    private Expression column(UnresolvedAttribute name) {
        List<String> parts = new ArrayList<>(name.parts());
        if (!variables.isEmpty() && variables.contains(Names.key(parts.get(0)))) {
            parts.set(0, CallNames.VARIABLE);
            return text(String.join(".", parts));
        } else if (isBareCall(name, scope)) {
            return text(Names.key(name.name()) + "()");
        } else if (parts.size() > 1) {
            int length = scope.columnLength(parts);
            StringBuilder path = new StringBuilder(parts.get(length - 1));
            for (int i = length; i < parts.size(); i++) {
                Expression owner = scope.find(parts.subList(0, i));
                path.append(
                        owner != null && owner.type() instanceof MapType
                                ? "[" + parts.get(i) + "]"
                                : "." + parts.get(i));
            }
            return text(path.toString());
        } else if (name.name().equalsIgnoreCase("grouping__id")) {
            return text("grouping_id()");
        }
        return scope.isLateralAlias(parts) ? text("lateralAliasReference(" + name.name() + ")") : name;
    }

    private Expression lambda(UnresolvedLambda lambda) {
        int outer = variables.size();
        for (String parameter : lambda.parameters()) {
            variables.add(Names.key(parameter));
        }
        Expression body = lambda.mapChildren(this::spell).child(0);
        variables.subList(outer, variables.size()).clear();
        return text("lambdafunction(" + body.sql()
                + (", " + CallNames.VARIABLE).repeat(lambda.parameters().size()) + ")");
    }

    private Expression call(UnresolvedFunction call, Expression written) {
        CustomFunction own = call.lookUpIn(functions).custom(call.name());
        if (own != null) {
            return call.boundTo(own);
        } else if (!functions.contains(call.name())) {
            return RoutineResolver.asNamed(call, scope.environment());
        } else if (isCastByName(call, functions)) {
            return call.child(0);
        }
        int count = call.children().size();
        DataType first = count > 0 ? typeOf(written.child(0)) : AtomicType.NULL;
        DataType second = count > 1 ? typeOf(written.child(1)) : AtomicType.NULL;
        if (call.name().equals("get_item") && second == AtomicType.STRING && readsField(first)) {
            return text(call.child(0).sql() + "." + call.child(1).sql());
        } else if (call.name().equals("from_json") && typeOf(written) instanceof MapType) {
            return text("entries");
        } else if (call.name().equals("struct")
                && call.isSyntax()
                && typeOf(written) instanceof StructType row
                && row.size() == count) {
            StringJoiner fields = new StringJoiner(", ", "named_struct(", ")");
            for (int i = 0; i < count; i++) {
                Expression value = call.child(i) instanceof NamedExpression named ? named.unaliased() : call.child(i);
                fields.add(row.field(i).name()).add(value.sql());
            }
            return text(fields.toString());
        }
        return CallNames.of(call, first, second, scope);
    }

    private static boolean readsField(DataType type) {
        return (type instanceof ArrayType array ? array.element() : type) instanceof StructType;
    }

    /** A subquery shows each use of a column of the query around it. */
    private static Expression subquery(Expression spelled, SubqueryExpression resolved) {
        Set<Attribute> taken = resolved.plan().outerReferences();
        StringJoiner outer = new StringJoiner(", ", "(", ")");
        if (!taken.isEmpty()) {
            resolved.plan().forEach(operator -> {
                for (Expression expression : operator.expressions()) {
                    expression.collect(Attribute.class).stream()
                            .filter(taken::contains)
                            .forEach(column -> outer.add(column.name()));
                }
            });
        }
        if (spelled instanceof InSubquery) {
            String values = Expression.join(spelled.children(), ", ", Expression::sql);
            return text("(" + values + " IN (listquery" + outer + "))");
        }
        return text((spelled instanceof ScalarSubquery ? "scalarsubquery" : "exists") + outer);
    }

    private static Expression condition(Expression node) {
        if (node instanceof Comparison comparison && comparison.operator() == Comparison.Operator.NOT_EQUAL) {
            return new Not(Comparison.equal(comparison.left(), comparison.right()));
        } else if (node instanceof Comparison test
                && test.operator() == Comparison.Operator.NULL_SAFE_EQUAL
                && test.right().equals(Literal.nullOf(AtomicType.BOOLEAN))) {
            // IS UNKNOWN
            return new IsNull(test.left()).at(node.origin());
        } else if (node instanceof Not && node.child(0) instanceof IsNull test && isOneTest(node)) {
            return new IsNotNull(test.child(0));
        } else if (node instanceof Not
                && node.child(0) instanceof Not inner
                && inner.child(0) instanceof Comparison same
                && same.operator() == Comparison.Operator.NULL_SAFE_EQUAL
                && isOneTest(node)) {
            return same;
        } else if ((node instanceof And || node instanceof Or)
                && node.children().size() > 2) {
            List<Expression> rest = node.children().subList(1, node.children().size());
            String word = node instanceof And ? " AND " : " OR ";
            return text("(".repeat(rest.size()) + node.child(0).sql() + word
                    + Expression.join(rest, ")" + word, Expression::sql) + ")");
        }
        return node;
    }

    /** Whether a NOT was written within its test, as in IS NOT NULL, and not before it. */
    private static boolean isOneTest(Expression negation) {
        return negation.origin() != null
                && negation.origin().equals(negation.child(0).origin());
    }

    private Expression constant(Literal literal) {
        boolean hasBytes = literal.type() == AtomicType.BINARY || literal.type() == AtomicType.STRING;
        if (hasBytes && literal.value().length > LONGEST_CONSTANT) {
            return text("<" + literal.value().length + " bytes>");
        } else if (literal.type() == AtomicType.TIMESTAMP) {
            return text("TIMESTAMP '" + TypeOps.of(literal.type()).text(literal.value(), literal.type(), scope.zone())
                    + "'");
        } else if (literal.type() == AtomicType.BINARY) {
            Value bytes = literal.value();
            return text("X'"
                    + HexFormat.of().withUpperCase().formatHex(bytes.bytes, bytes.offset, bytes.offset + bytes.length)
                    + "'");
        } else if (literal.type() instanceof DecimalType type && type.scale() > 6) {
            return text(literal.value().decimal(type).toString());
        }
        return literal.type().children().isEmpty() ? literal : text(nested(literal.value(), literal.type()));
    }

    /** Within an array, map or struct, constants are spelled as SQL: {@code ARRAY('a')}. */
    private String nested(Value value, DataType type) {
        List<DataType> types = type.children();
        if (value.isNull || types.isEmpty()) {
            return type == AtomicType.TIMESTAMP && !value.isNull
                    ? constant(new Literal(value, type)).sql()
                    : LiteralPrinter.print(value, type);
        }
        String function = type instanceof StructType ? "NAMED_STRUCT" : type instanceof MapType ? "MAP" : "ARRAY";
        StringJoiner text = new StringJoiner(", ", function + "(", ")");
        int position = 0;
        for (Value part : ((NestedVector) value.vector).parts(value.position)) {
            if (type instanceof StructType struct) {
                text.add(LiteralPrinter.string(struct.field(position).name()));
            }
            text.add(nested(part, types.get(position++ % types.size())));
        }
        return text.toString();
    }

    private Expression window(UnresolvedWindow window) {
        WindowDefinition spec = WindowResolver.definition(window.window(), scope.windows());
        WindowDefinition.FrameSpec frame = spec.frame();
        if (frame == null) {
            frame = defaultFrame(spec, window.child(0));
        } else {
            DataType key = frame.range() && spec.order().size() == 1
                    ? typeOf(spec.order().get(0).key())
                    : AtomicType.NULL;
            boolean parsed = window.origin() != null;
            frame = new WindowDefinition.FrameSpec(
                    frame.range(), bound(frame.start(), key, parsed), bound(frame.end(), key, parsed));
        }
        return new UnresolvedWindow(window.child(0), WindowDefinition.of(spec.partitionKeys(), spec.order(), frame))
                .mapKeys(this::spell);
    }

    /** Spark keeps PRECEDING as a negative offset, and shows it so if it came as a number or is cast to the key's type. */
    private static WindowDefinition.Bound bound(WindowDefinition.Bound bound, DataType key, boolean parsed) {
        Expression offset = bound.offset();
        if (offset instanceof Literal
                && bound.direction() == WindowDefinition.Direction.PRECEDING
                && (!parsed || (key.isNumeric() && !key.equals(offset.type())))) {
            return new WindowDefinition.Bound(
                    WindowDefinition.Direction.FOLLOWING,
                    text(parsed ? "(- " + offset.sql() + ")" : "-" + offset.sql()));
        }
        return bound;
    }

    private static WindowDefinition.FrameSpec defaultFrame(WindowDefinition spec, Expression function) {
        if (function instanceof UnresolvedFunction call
                && (call.name().equals("lag") || call.name().equals("lead"))) {
            String offset = call.child(1).sql();
            if (call.name().equals("lag") && !offset.equals("0")) {
                offset = offset.startsWith("-") ? offset.substring(1) : "-" + offset;
            }
            WindowDefinition.Bound row = new WindowDefinition.Bound(WindowDefinition.Direction.FOLLOWING, text(offset));
            return new WindowDefinition.FrameSpec(false, row, row);
        }
        boolean ordered = !spec.order().isEmpty();
        boolean ranks = function instanceof UnresolvedFunction call && RANKING.contains(call.name());
        WindowDefinition.Bound start = new WindowDefinition.Bound(WindowDefinition.Direction.PRECEDING, null);
        WindowDefinition.Bound end = new WindowDefinition.Bound(
                ordered ? WindowDefinition.Direction.CURRENT_ROW : WindowDefinition.Direction.FOLLOWING, null);
        return new WindowDefinition.FrameSpec(ordered && !ranks, start, end);
    }

    private static Expression text(String text) {
        return CallNames.text(text);
    }
}
