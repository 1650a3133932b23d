package dev.sinter.analysis.unresolved;

import dev.sinter.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.List;

/** WITH: each definition is a {@link SubqueryAlias} that the later ones and the body can read by its name. */
public final class With extends UnresolvedPlan {
    private final boolean recursive;

    public With(List<SubqueryAlias> definitions, boolean recursive, LogicalPlan body) {
        this(concat(definitions, List.of(body)), recursive);
    }

    private With(List<LogicalPlan> definitionsThenBody, boolean recursive) {
        super(definitionsThenBody);
        this.recursive = recursive;
    }

    public List<SubqueryAlias> definitions() {
        List<SubqueryAlias> definitions = new ArrayList<>();
        for (int i = 0; i < children().size() - 1; i++) {
            definitions.add((SubqueryAlias) child(i));
        }
        return definitions;
    }

    public boolean recursive() {
        return recursive;
    }

    public LogicalPlan body() {
        return child(children().size() - 1);
    }

    @Override
    protected LogicalPlan rebuild(List<LogicalPlan> newChildren) {
        return new With(newChildren, recursive);
    }

    @Override
    protected List<?> properties() {
        return List.of(recursive);
    }

    @Override
    public String describe() {
        return recursive ? "'With RECURSIVE" : "'With";
    }
}
