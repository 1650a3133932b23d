package dev.sinter.plan;

import dev.sinter.expression.Attribute;
import dev.sinter.source.Table;
import dev.sinter.types.Field;
import java.util.ArrayList;
import java.util.List;

/** All columns of a table, before a query pins its snapshot and so turns this into a {@link Scan}. */
public final class TableRelation extends LeafNode {
    private final String name;
    private final Table table;
    private final List<Attribute> attributes;

    public TableRelation(String name, Table table, List<Attribute> attributes) {
        this.name = name;
        this.table = table;
        this.attributes = attributes;
    }

    /** A relation with new attributes. */
    public static TableRelation of(String name, Table table) {
        List<Attribute> attributes = new ArrayList<>();
        for (Field field : table.schema().fields()) {
            attributes.add(new Attribute(field.name(), field.type()));
        }
        return new TableRelation(name, table, attributes);
    }

    public String name() {
        return name;
    }

    public Table table() {
        return table;
    }

    @Override
    public LeafNode withOutput(List<Attribute> newAttributes) {
        return new TableRelation(name, table, newAttributes);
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
