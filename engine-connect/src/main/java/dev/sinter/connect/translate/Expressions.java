package dev.sinter.connect.translate;

import dev.sinter.Column;
import dev.sinter.DataFrame;
import dev.sinter.Internals;
import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.NamedArgument;
import dev.sinter.analysis.unresolved.UnresolvedAttribute;
import dev.sinter.analysis.unresolved.UnresolvedLambda;
import dev.sinter.connect.proto.CommonInlineUserDefinedFunction;
import dev.sinter.connect.proto.Expression;
import dev.sinter.connect.proto.NamedArgumentExpression;
import dev.sinter.connect.types.ProtoLiterals;
import dev.sinter.connect.types.ProtoTypes;
import dev.sinter.parser.SqlParser;
import dev.sinter.types.DataType;
import dev.sinter.types.Metadata;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Makes the column of each kind of expression. */
final class Expressions {
    /** Keeps a lambda's variable from hiding a column of the same name, which in Spark it does not. */
    private static final String VARIABLE_PREFIX = "lambda#";

    private final Translation translation;
    private final List<DataFrame> inputs;

    Expressions(Translation translation, List<DataFrame> inputs) {
        this.translation = translation;
        this.inputs = inputs;
    }

    Column translate(Expression expression) {
        translation.countExpression();
        return switch (expression.getExprTypeCase()) {
            case LITERAL -> Internals.column(ProtoLiterals.read(expression.getLiteral()));
            case UNRESOLVED_ATTRIBUTE, UNRESOLVED_STAR, UNRESOLVED_REGEX, SUBQUERY_EXPRESSION ->
                PlanReferences.translate(translation, expression, inputs);
            case UNRESOLVED_FUNCTION -> call(expression.getUnresolvedFunction());
            case CALL_FUNCTION -> new NamedCalls(this).translate(expression.getCallFunction());
            case NAMED_ARGUMENT_EXPRESSION -> named(expression.getNamedArgumentExpression());
            case EXPRESSION_STRING ->
                Internals.expression(
                        translation.client().session(),
                        expression.getExpressionString().getExpression());
            case ALIAS -> alias(expression.getAlias());
            case CAST -> cast(expression.getCast());
            case SORT_ORDER -> sortOrder(expression.getSortOrder());
            case WINDOW -> Windows.translate(this, expression.getWindow());
            case UNRESOLVED_EXTRACT_VALUE -> extract(expression.getUnresolvedExtractValue());
            case UPDATE_FIELDS -> update(expression.getUpdateFields());
            case LAMBDA_FUNCTION -> lambda(expression.getLambdaFunction());
            case UNRESOLVED_NAMED_LAMBDA_VARIABLE ->
                Internals.column(new UnresolvedAttribute(nameOf(expression.getUnresolvedNamedLambdaVariable())));
            case COMMON_INLINE_USER_DEFINED_FUNCTION -> inline(expression.getCommonInlineUserDefinedFunction());
            case TYPED_AGGREGATE_EXPRESSION ->
                throw closureRefused("an Aggregator or reduceGroups, which is a Scala or Java closure");
            case DIRECT_SHUFFLE_PARTITION_ID ->
                throw SinterException.unsupported("a partition id outside repartitionById");
            case EXTENSION ->
                throw SinterException.unsupported(
                        "the extension " + expression.getExtension().getTypeUrl());
            case MERGE_ACTION -> throw malformed("A merge action is not a value");
            case EXPRTYPE_NOT_SET ->
                throw malformed("An expression is empty, or of a kind that is newer than this server");
        };
    }

    List<Column> translate(List<Expression> expressions) {
        List<Column> columns = new ArrayList<>(expressions.size());
        for (Expression expression : expressions) {
            columns.add(translate(expression));
        }
        return columns;
    }

    Column sortOrder(Expression.SortOrder order) {
        Column key = translate(order.getChild());
        boolean nullsFirst = order.getNullOrdering() == Expression.SortOrder.NullOrdering.SORT_NULLS_FIRST;
        if (order.getDirection() == Expression.SortOrder.SortDirection.SORT_DIRECTION_ASCENDING) {
            return nullsFirst ? key.asc_nulls_first() : key.asc_nulls_last();
        }
        return nullsFirst ? key.desc_nulls_first() : key.desc_nulls_last();
    }

    /** The type of a column over the one input. */
    DataType typeOf(Column column) {
        if (inputs.size() != 1) {
            throw SinterException.unsupported("an aggregate of the pandas API outside a query of one DataFrame");
        }
        return inputs.get(0).select(column).schema().field(0).type().asNullable();
    }

    static SinterException malformed(String reason) {
        return new SinterException("42000", reason);
    }

    static SinterException closureRefused(String what) {
        return SinterException.unsupported(what + "; write it with column expressions or CREATE FUNCTION ... RETURN,"
                + " or register it in an application that embeds the server");
    }

    private Column named(NamedArgumentExpression argument) {
        return Internals.column(
                new NamedArgument(argument.getKey(), Internals.operand(translate(argument.getValue()))));
    }

    private Column call(Expression.UnresolvedFunction call) {
        Column partition = new PartitionRelations(translation).partitionId(call, inputs);
        return partition != null ? partition : new NamedCalls(this).translate(call, UnaryOperator.identity());
    }

    private Column alias(Expression.Alias alias) {
        Column value = translate(alias.getExpr());
        if (alias.getMetadata().isEmpty()) {
            return value.as(alias.getNameList().toArray(String[]::new));
        }
        if (alias.getNameCount() != 1) {
            throw malformed("An alias with metadata has exactly one name, not " + alias.getNameList());
        }
        return value.as(alias.getName(0), Metadata.fromJson(alias.getMetadata()));
    }

    private Column cast(Expression.Cast cast) {
        Column value = translate(cast.getExpr());
        DataType type = cast.hasType() ? ProtoTypes.read(cast.getType()) : SqlParser.castTarget(cast.getTypeStr());
        Expression.Cast.EvalMode mode = cast.getEvalMode();
        if (mode == Expression.Cast.EvalMode.EVAL_MODE_TRY) {
            return value.try_cast(type);
        }
        if (mode != Expression.Cast.EvalMode.EVAL_MODE_UNSPECIFIED && mode != sessionMode()) {
            throw SinterException.unsupported("a cast with " + mode + " in a session whose mode is another");
        }
        return value.cast(type);
    }

    private Expression.Cast.EvalMode sessionMode() {
        return Internals.state(translation.client().session())
                        .settings()
                        .dialect()
                        .ansi()
                ? Expression.Cast.EvalMode.EVAL_MODE_ANSI
                : Expression.Cast.EvalMode.EVAL_MODE_LEGACY;
    }

    private Column extract(Expression.UnresolvedExtractValue extract) {
        return translate(extract.getChild()).getItem(translate(extract.getExtraction()));
    }

    private Column update(Expression.UpdateFields update) {
        Column struct = translate(update.getStructExpression());
        return update.hasValueExpression()
                ? struct.withField(update.getFieldName(), translate(update.getValueExpression()))
                : struct.dropFields(update.getFieldName());
    }

    private Column lambda(Expression.LambdaFunction lambda) {
        List<String> parameters = new ArrayList<>();
        for (Expression.UnresolvedNamedLambdaVariable variable : lambda.getArgumentsList()) {
            parameters.add(String.join(".", nameOf(variable)));
        }
        return Internals.column(new UnresolvedLambda(parameters, Internals.operand(translate(lambda.getFunction()))));
    }

    private static List<String> nameOf(Expression.UnresolvedNamedLambdaVariable variable) {
        if (variable.getNamePartsCount() == 0) {
            throw malformed("A lambda's variable has no name");
        }
        List<String> parts = new ArrayList<>(variable.getNamePartsList());
        parts.set(0, VARIABLE_PREFIX + parts.get(0));
        return parts;
    }

    private Column inline(CommonInlineUserDefinedFunction function) {
        return PythonFunctions.call(translation.client(), function, translate(function.getArgumentsList()));
    }
}
