package dev.sinter.analysis.unresolved;

import dev.sinter.plan.LogicalPlan;
import java.util.List;
import java.util.Map;

/** {@code FROM 'path'}: files whose format and columns are yet to be detected. */
public final class UnresolvedFile extends UnresolvedPlan {
    private final String path;
    private final Map<String, String> options;

    public UnresolvedFile(String path, Map<String, String> options) {
        super(List.of());
        this.path = path;
        this.options = options;
    }

    public String path() {
        return path;
    }

    public Map<String, String> options() {
        return options;
    }

    @Override
    protected LogicalPlan rebuild(List<LogicalPlan> newChildren) {
        return this;
    }

    @Override
    protected List<?> properties() {
        return List.of(path, options);
    }

    @Override
    public String describe() {
        return "'UnresolvedFile " + path.replaceAll("\\p{Cc}", " ");
    }
}
