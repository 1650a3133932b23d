package dev.sinter.plan;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Attribute;
import dev.sinter.table.Table;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.types.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** All columns of a table, before a query pins its snapshot and so turns this into a {@link Scan}. */
public final class TableRelation extends LeafNode {
    /** Finds the table that has a relation's name by now. Equal references find the same one. */
    public interface Reference {
        /** Null leaves the relation with the table that it was made with. */
        @Nullable
        Table lookUp();

        /** As {@link #lookUp()}, at the moment and in the transaction in which a query reads. */
        @Nullable
        Table lookUp(Cancellation query);
    }

    private final @Nullable Reference reference;
    private final String name;
    private final Table table;
    private final List<Attribute> attributes;
    private final @Nullable StructType declared;

    public TableRelation(String name, Table table, List<Attribute> attributes) {
        this(name, table, attributes, null);
    }

    /** A relation that follows its name to the table that replaces this one. */
    public TableRelation(String name, Table table, List<Attribute> attributes, @Nullable Reference reference) {
        this(name, table, attributes, reference, null);
    }

    private TableRelation(
            String name,
            Table table,
            List<Attribute> attributes,
            @Nullable Reference reference,
            @Nullable StructType declared) {
        this.declared = declared;
        this.reference = reference;
        this.name = name;
        this.table = table;
        this.attributes = attributes;
    }

    /** A relation with new attributes. */
    public static TableRelation of(String name, Table table) {
        List<Attribute> attributes = new ArrayList<>();
        for (Field field : table.schema().fields()) {
            attributes.add(new Attribute(Attribute.newId(), field.name(), field.type(), List.of(), field.limit()));
        }
        return new TableRelation(name, table, attributes);
    }

    public String name() {
        return name;
    }

    public Table table() {
        return table;
    }

    /** This relation with a schema to report, whose word on NULLs must hold for all rows that the table will ever give. */
    public TableRelation declaring(StructType schema) {
        return new TableRelation(name, table, attributes, reference, schema);
    }

    public @Nullable StructType declared() {
        return declared;
    }

    /** Whether its name is that of a table in the catalog, as opposed to a description. */
    public boolean followsName() {
        return reference != null;
    }

    /** The table to read now. A query passes all its relations one map, so that they agree. */
    public Table current(Map<Reference, Table> found) {
        return checked(reference == null ? null : found.computeIfAbsent(reference, Reference::lookUp));
    }

    /** As {@link #current(Map)}, for a query that is taking its snapshots. */
    public Table current(Map<Reference, Table> found, Cancellation query) {
        return checked(reference == null ? null : found.computeIfAbsent(reference, name -> name.lookUp(query)));
    }

    private Table checked(@Nullable Table now) {
        if (now == null || identical(now, table)) {
            return table;
        }
        if (!sameColumns(now.schema(), table.schema())) {
            throw new SinterException(
                    "51024",
                    "The table `" + name
                            + "` was replaced by one with other columns; make the DataFrame or view again");
        }
        return now;
    }

    private static boolean sameColumns(Schema left, Schema right) {
        boolean same = left.types().equals(right.types());
        for (int i = 0; same && i < left.size(); i++) {
            same = left.field(i).name().equalsIgnoreCase(right.field(i).name())
                    && Objects.equals(left.field(i).limit(), right.field(i).limit());
        }
        return same;
    }

    @Override
    public LeafNode withOutput(List<Attribute> newAttributes) {
        return new TableRelation(name, table, newAttributes, reference, declared);
    }

    @Override
    protected List<Attribute> computeOutput() {
        return attributes;
    }

    @Override
    protected List<?> properties() {
        return List.of(table, attributes);
    }

    @Override
    public String describe() {
        return "Relation " + name + " " + attributes;
    }
}
