package dev.sinter.analysis.unresolved;

import dev.sinter.plan.LogicalPlan;
import dev.sinter.text.Names;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Files that FROM names by their path, and whose columns are not known yet. */
public final class UnresolvedFile extends UnresolvedPlan {
    private static final Set<String> FORMATS =
            Set.of("csv", "json", "parquet", "text", "orc", "avro", "xml", "binaryfile", "delta", "iceberg", "hudi");

    private final @Nullable String format;
    private final String path;
    private final Map<String, String> options;

    /** With no format, that is detected too. */
    public UnresolvedFile(@Nullable String format, String path, Map<String, String> options) {
        super(List.of());
        this.format = format;
        this.path = path;
        this.options = options;
    }

    /** Whether a name has the form {@code format.`path`}. */
    public static boolean isPath(List<String> name) {
        return name.size() == 2 && FORMATS.contains(Names.key(name.get(0)));
    }

    public @Nullable String format() {
        return format;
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
        return List.of(Optional.ofNullable(format), path, options);
    }

    @Override
    public String describe() {
        return "'UnresolvedFile " + path.replaceAll("\\p{Cc}", " ");
    }
}
