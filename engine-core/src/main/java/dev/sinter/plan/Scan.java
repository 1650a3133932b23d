package dev.sinter.plan;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Facts;
import dev.sinter.table.ColumnStatistics;
import dev.sinter.table.TableSource;
import dev.sinter.types.DataType;
import dev.sinter.vector.DebugFlags;
import dev.sinter.vector.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Some columns of one snapshot of a table. */
public final class Scan extends LeafNode {
    private final String name;
    private final TableSource source;
    private final List<Integer> ordinals;
    private final List<Attribute> attributes;

    /** {@code ordinals} gives the source's column for each attribute. */
    public Scan(String name, TableSource source, List<Integer> ordinals, List<Attribute> attributes) {
        this.name = name;
        this.source = source;
        this.ordinals = ordinals;
        this.attributes = attributes;
    }

    public String name() {
        return name;
    }

    public TableSource source() {
        return source;
    }

    public List<Integer> ordinals() {
        return ordinals;
    }

    /** The exact statistics of the output column at a position, if the source has them. */
    public @Nullable ColumnStatistics statistics(int position) {
        return DebugFlags.PROOFS ? source.statistics(ordinals.get(position)) : null;
    }

    @Override
    public long maxRows() {
        return source.maxRows();
    }

    @Override
    protected Facts computeFacts() {
        Map<Attribute, Domain> domains = new HashMap<>();
        for (int i = 0; i < attributes.size(); i++) {
            ColumnStatistics statistics = statistics(i);
            if (statistics != null) {
                DataType type = attributes.get(i).type();
                Value min = statistics.min();
                Value max = statistics.max();
                Domain bounds = min == null || max == null ? Domain.of(type) : Domain.between(min, max, type, true);
                domains.put(attributes.get(i), bounds.withNullable(statistics.nullCount() > 0));
            }
        }
        return new Facts(domains);
    }

    @Override
    public LeafNode withOutput(List<Attribute> newAttributes) {
        return new Scan(name, source, ordinals, newAttributes);
    }

    @Override
    protected List<Attribute> computeOutput() {
        return attributes;
    }

    @Override
    protected List<?> properties() {
        return List.of(source, ordinals, attributes);
    }

    @Override
    public String describe() {
        return "Scan " + name + " " + attributes;
    }
}
