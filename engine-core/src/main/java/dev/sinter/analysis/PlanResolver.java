package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.BoundParameter;
import dev.sinter.analysis.unresolved.Expecting;
import dev.sinter.analysis.unresolved.InlineTable;
import dev.sinter.analysis.unresolved.Lateral;
import dev.sinter.analysis.unresolved.Pipe;
import dev.sinter.analysis.unresolved.Pivot;
import dev.sinter.analysis.unresolved.Select;
import dev.sinter.analysis.unresolved.SetOperation;
import dev.sinter.analysis.unresolved.SubqueryAlias;
import dev.sinter.analysis.unresolved.Unpivot;
import dev.sinter.analysis.unresolved.UnresolvedChange;
import dev.sinter.analysis.unresolved.UnresolvedFile;
import dev.sinter.analysis.unresolved.UnresolvedFilter;
import dev.sinter.analysis.unresolved.UnresolvedHints;
import dev.sinter.analysis.unresolved.UnresolvedJoin;
import dev.sinter.analysis.unresolved.UnresolvedLimit;
import dev.sinter.analysis.unresolved.UnresolvedRelation;
import dev.sinter.analysis.unresolved.UnresolvedSort;
import dev.sinter.analysis.unresolved.UnresolvedTableFunction;
import dev.sinter.analysis.unresolved.UnresolvedVersion;
import dev.sinter.analysis.unresolved.With;
import dev.sinter.analysis.unresolved.WithHidden;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.NamedExpression;
import dev.sinter.plan.Filter;
import dev.sinter.plan.LeafNode;
import dev.sinter.plan.Limit;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.rule.NodeKinds;
import dev.sinter.text.Names;
import dev.sinter.tree.TreeNode;
import dev.sinter.types.AtomicType;
import java.util.ArrayList;
import java.util.List;

/** Hands each operator to the class that resolves it, which comes back here for its inputs. */
final class PlanResolver {
    private PlanResolver() {}

    static Relation resolve(LogicalPlan plan, AnalysisContext environment) {
        environment.cancellation().check();
        try {
            Relation resolved = dispatch(plan, environment);
            environment.files().uses().operator(plan);
            return resolved;
        } catch (SinterException e) {
            throw e.at(plan.origin());
        }
    }

    /** As {@link #resolve}, for a statement's query, a subquery or a view, all of whose columns are used. */
    static Relation resolveWhole(LogicalPlan plan, AnalysisContext environment) {
        Relation resolved = resolve(plan, environment);
        environment.files().uses().result(plan);
        return resolved;
    }

    private static Relation dispatch(LogicalPlan plan, AnalysisContext environment) {
        if (plan instanceof Select select) {
            return SelectResolver.resolve(select, List.of(), environment);
        } else if (plan instanceof UnresolvedSort sort) {
            return SelectResolver.resolve(sort, environment);
        } else if (plan instanceof UnresolvedRelation relation) {
            return TableResolver.resolve(relation.name(), environment);
        } else if (plan instanceof UnresolvedFile file) {
            return environment.files().read(file.format(), file.path(), file.options());
        } else if (plan instanceof SubqueryAlias alias) {
            return alias(alias, environment);
        } else if (plan instanceof UnresolvedFilter filter) {
            return filter(filter, environment);
        } else if (plan instanceof UnresolvedJoin join) {
            if (join.child(1) instanceof Lateral) {
                return LateralResolver.resolve(join, environment);
            }
            if (GeneratorResolver.isLateral(join, environment)) {
                return GeneratorResolver.resolveLateral(join, environment);
            }
            return GeneratorResolver.isLateralRoutine(join)
                    ? LateralResolver.resolve(join, environment)
                    : JoinResolver.resolve(join, environment);
        } else if (plan instanceof UnresolvedHints hints) {
            return HintResolver.resolve(hints, environment);
        } else if (plan instanceof UnresolvedLimit limit) {
            return limit(limit, environment);
        } else if (plan instanceof SetOperation operation) {
            return SetOperationResolver.resolve(operation, environment);
        } else if (plan instanceof With with) {
            return resolve(with.body(), CommonTable.define(with, environment));
        } else if (plan instanceof InlineTable values) {
            return InlineTableResolver.resolve(values, environment);
        } else if (plan instanceof UnresolvedTableFunction function) {
            return TableFunctionResolver.resolve(function, environment);
        } else if (plan instanceof Lateral) {
            return resolve(plan.child(0), environment);
        } else if (plan instanceof Expecting expecting) {
            Relation stored = resolve(plan.child(0), environment);
            environment.clockGuess().stores(stored.visible(), expecting.types());
            return stored;
        } else if (plan instanceof Pivot pivot) {
            return PivotResolver.resolve(pivot, environment);
        } else if (plan instanceof Unpivot unpivot) {
            return UnpivotResolver.resolve(unpivot, environment);
        } else if (plan.resolved()) {
            return environment
                    .files()
                    .withMetadata(Relation.of(environment.inputs().admit(plan)));
        } else if (plan instanceof UnresolvedVersion version) {
            return VersionResolver.resolve(version, environment);
        } else if (plan instanceof Pipe pipe) {
            return PipeResolver.resolve(pipe, environment);
        } else if (plan instanceof UnresolvedChange change) {
            return ChangeResolver.resolve(change, environment);
        } else if (plan instanceof WithHidden with) {
            return hide(with, environment);
        }
        throw SinterException.internal("an analyzed operator holds an unresolved node in\n" + plan);
    }

    private static Relation hide(WithHidden with, AnalysisContext environment) {
        Relation input = resolve(with.child(0), environment);
        List<Attribute> visible = new ArrayList<>();
        List<Attribute> hidden = new ArrayList<>(input.columns().hidden());
        for (int i = 0; i < input.visible().size(); i++) {
            boolean hides = with.hidden().contains(with.child(0).output().get(i));
            (hides ? hidden : visible).add(input.visible().get(i));
        }
        return new Relation(input.plan(), new Columns(visible, hidden));
    }

    private static Relation alias(SubqueryAlias alias, AnalysisContext environment) {
        Relation input = resolve(alias.child(0), environment);
        List<Attribute> metadata = input.columns().metadata();
        List<String> names = alias.columns();
        if (!names.isEmpty()) {
            if (names.size() != input.visible().size()) {
                throw new SinterException(
                                "42802",
                                Names.quote(alias.name()) + " names " + names.size() + " columns, but there are "
                                        + input.visible().size())
                        .named("ASSIGNMENT_ARITY_MISMATCH");
            }
            List<NamedExpression> renamed = new ArrayList<>();
            for (int i = 0; i < names.size(); i++) {
                renamed.add(new Alias(input.visible().get(i), names.get(i)));
            }
            boolean wholeLeaf =
                    input.plan() instanceof LeafNode && input.plan().output().equals(input.visible());
            input = Relation.of(
                    wholeLeaf
                            ? ((LeafNode) input.plan()).withOutput(NamedExpression.attributesOf(renamed))
                            : new Project(LogicalPlan.concat(renamed, metadata), input.plan()),
                    NamedExpression.attributesOf(renamed));
        }
        List<String> qualifier = List.of(alias.name());
        Relation named = input.qualified(qualifier);
        return metadata.isEmpty()
                ? named
                : new Relation(
                        named.plan(),
                        new Columns(
                                named.visible(), TreeNode.map(metadata, column -> column.withQualifier(qualifier))));
    }

    private static Relation filter(UnresolvedFilter filter, AnalysisContext environment) {
        Relation input = resolve(filter.child(0), environment);
        Expression written = filter.condition();
        if (written.has(NodeKinds.TIME_WINDOW)) {
            TimeWindowResolver windows = new TimeWindowResolver(input, environment);
            written = windows.replaceIn(written);
            input = windows.showingWindow();
        }
        Expression condition = ExpressionResolver.resolve(written, Scope.of(environment, input.columns()));
        Placement.requireScalar(condition, "WHERE");
        return input.over(new Filter(Conditions.of(condition, "WHERE", "42K09"), input.plan()).at(filter.origin()));
    }

    private static Relation limit(UnresolvedLimit limit, AnalysisContext environment) {
        Relation input = resolve(limit.child(0), environment);
        long count = limit.count() == null ? Limit.ALL : rowCount(limit.count(), "LIMIT", environment);
        long offset = limit.offset() == null ? 0 : rowCount(limit.offset(), "OFFSET", environment);
        LogicalPlan rows = RecursionResolver.underLimit(input.plan());
        return input.over(count == Limit.ALL && offset == 0 ? rows : new Limit(count, offset, rows));
    }

    private static long rowCount(Expression written, String clause, AnalysisContext environment) {
        Literal count = Constants.evaluate(ParameterTyping.expecting(written, AtomicType.INT), clause, environment);
        // Java callers often hold a count in a long.
        boolean whole = written instanceof BoundParameter ? count.type().isIntegral() : count.type() == AtomicType.INT;
        if (!whole || count.isNull() || count.value().low < 0 || count.value().low > Integer.MAX_VALUE) {
            String given = count.isNull() ? "NULL" : "the " + count.type().sql() + " " + count;
            throw new SinterException("42K0E", clause + " takes an int that is not negative, not " + given)
                    .named(
                            !whole
                                    ? "INVALID_LIMIT_LIKE_EXPRESSION.DATA_TYPE"
                                    : count.isNull()
                                            ? "INVALID_LIMIT_LIKE_EXPRESSION.IS_NULL"
                                            : "INVALID_LIMIT_LIKE_EXPRESSION.IS_NEGATIVE")
                    .at(written.origin());
        }
        return count.value().low;
    }
}
