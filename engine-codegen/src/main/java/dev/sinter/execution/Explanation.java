package dev.sinter.execution;

import dev.sinter.codegen.CodegenSupport;
import dev.sinter.codegen.Stage;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Call;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.ScalarFunction;
import dev.sinter.expression.ScalarSubquery;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.physical.WholeStageCodegenExec;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.QueryPlan;
import dev.sinter.planner.Planner;
import dev.sinter.query.QueryContext;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A query's physical plan as text. It compiles the stages, to learn which fall back, but runs nothing. */
public final class Explanation {
    private final StageCompiler compiler;
    private final Planner planner;
    private final List<PhysicalPlan> subqueries = new ArrayList<>();
    private final PhysicalPlan root;

    Explanation(LogicalPlan optimized, QueryContext context, StageCompiler compiler) {
        this.compiler = compiler;
        this.planner = new Planner(context, this::placeholder);
        this.root = compile(optimized);
    }

    /** Stands in the printed code where a run has the subquery's value. */
    @Scalar(returnsNull = true)
    public static void subqueryValue(Value out) {
        out.setNull();
    }

    String plan() {
        StringBuilder text = new StringBuilder(lines(root, "").toString());
        for (int i = 0; i < subqueries.size(); i++) {
            text.append("\nsubquery").append(i + 1).append("():\n").append(lines(subqueries.get(i), ""));
        }
        return text.toString();
    }

    String stages() {
        List<WholeStageCodegenExec> nodes = WholeStageCodegenExec.allIn(LogicalPlan.concat(List.of(root), subqueries));
        nodes.sort(Comparator.comparingInt(WholeStageCodegenExec::id));
        StringBuilder text = new StringBuilder("Found " + nodes.size() + " WholeStageCodegen subtrees.\n");
        for (WholeStageCodegenExec node : nodes) {
            Stage stage = compiler.compiled(node);
            text.append("== Subtree " + node.id() + " / " + nodes.size())
                    .append(" (maxMethodCodeSize:" + stage.largestMethod() + ") ==\n")
                    .append(lines(node, ""))
                    .append("\nGenerated code:\n")
                    .append(stage.source(node.id()))
                    .append('\n');
        }
        return text.toString();
    }

    private PhysicalPlan compile(LogicalPlan optimized) {
        PhysicalPlan plan = planner.plan(optimized);
        compiler.compileAll(WholeStageCodegenExec.allIn(List.of(plan)));
        return plan;
    }

    private Expression placeholder(ScalarSubquery subquery) {
        PhysicalPlan plan = compile(subquery.plan());
        subqueries.add(plan);
        Implementation method = Implementation.of(Explanation.class, "subqueryValue");
        return new Call(new ScalarFunction.Fixed("subquery" + subqueries.size(), method), List.of(), subquery.type());
    }

    private Line lines(PhysicalPlan node, String mark) {
        if (node instanceof WholeStageCodegenExec stage) {
            String reason = compiler.compiled(stage).fallbackReason();
            return reason == null
                    ? lines(stage.child(0), "*(" + stage.id() + ") ")
                    : new Line(
                            "Volcano fallback of stage " + stage.id() + ": " + reason,
                            List.of(lines(stage.child(0), "")));
        }
        String own = node instanceof CodegenSupport ? mark : "";
        List<Line> below = new ArrayList<>();
        for (PhysicalPlan child : node.children()) {
            below.add(lines(child, own));
        }
        return new Line(own + node.describe(), below);
    }

    private static final class Line extends QueryPlan<Line> {
        private final String text;

        Line(String text, List<Line> below) {
            super(below);
            this.text = text;
        }

        @Override
        public String describe() {
            return text;
        }

        @Override
        public List<Attribute> output() {
            return List.of();
        }

        @Override
        public List<Expression> expressions() {
            return List.of();
        }

        @Override
        protected Line rebuild(List<Line> below) {
            return new Line(text, below);
        }
    }
}
