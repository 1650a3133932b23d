package dev.sinter.command;

import dev.sinter.SinterException;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.TableDefinition;
import dev.sinter.catalog.TableDefinition.Constraint;
import dev.sinter.context.Cancellation;
import dev.sinter.plan.TableRelation;
import dev.sinter.table.ColumnAlteration;
import dev.sinter.table.Table;
import dev.sinter.table.UniqueKey;
import dev.sinter.text.Names;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Checks the constraints that a statement declares, and works out what they ask of the table. */
final class Constraints {
    private Constraints() {}

    /** The definition with a name for each enforced constraint, by which it can be dropped. */
    static TableDefinition checked(
            TableDefinition definition,
            Schema columns,
            TableName table,
            Environment session,
            Cancellation cancellation) {
        if (definition.constraints().isEmpty()) {
            return definition;
        }
        Set<String> names = new HashSet<>();
        boolean hasPrimary = false;
        for (Constraint each : definition.constraints()) {
            if (each.name() != null && !names.add(Names.key(each.name()))) {
                throw table.error("42710", table + " would have two constraints named " + Names.quote(each.name()));
            }
            if (hasPrimary && each.kind() == Constraint.Kind.PRIMARY) {
                throw table.error("42K0E", table + " would have two primary keys");
            }
            hasPrimary |= each.kind() == Constraint.Kind.PRIMARY;
        }
        List<Constraint> named = new ArrayList<>();
        for (Constraint each : definition.constraints()) {
            boolean enforced = definition.enforces(each);
            if (!enforced
                    && each.isEnforced()
                    && (!each.isKey() || each.traits().contains("ENFORCED"))) {
                throw table.unsupported("enforcing " + each.sql()
                        + " on a table with a path, which other programs may write; declare it NOT ENFORCED");
            }
            if (enforced && each.isKey()) {
                checkKey(each, columns, table);
            }
            named.add(
                    enforced && each.name() == null ? new Constraint(freeName(each, table, names), each.sql()) : each);
        }
        try {
            RowChecks.declared(definition, columns, session, cancellation);
        } catch (SinterException e) {
            throw new SinterException(e.sqlState(), e.reason(), e).namedAs(e).at(table.origin());
        }
        return definition.withConstraints(named);
    }

    private static void checkKey(Constraint key, Schema columns, TableName table) {
        Set<Field> seen = new HashSet<>();
        for (String name : key.columns()) {
            Field column = Declarations.column(name, columns, table);
            if (!seen.add(column)) {
                throw table.error("42711", key.sql() + " names " + Names.quote(name) + " twice");
            }
            if (!column.type().isOrderable()) {
                throw table.error(
                        "42K09",
                        "A key cannot have the column " + Names.quote(name) + ", which is "
                                + column.type().sql());
            }
        }
    }

    private static String freeName(Constraint constraint, TableName table, Set<String> taken) {
        String stem = table.parts().get(table.parts().size() - 1)
                + switch (constraint.kind()) {
                    case PRIMARY -> "_pk";
                    case UNIQUE -> "_unique";
                    default -> "_check";
                };
        String name = stem;
        for (int number = 2; !taken.add(Names.key(name)); number++) {
            name = stem + number;
        }
        return name;
    }

    /** The columns, with those of an enforced primary key NOT NULL. */
    static Schema required(Schema columns, TableDefinition definition) {
        List<Field> fields = new ArrayList<>(columns.fields());
        for (UniqueKey key : definition.keys(columns)) {
            for (int ordinal : key.primary() ? key.ordinals() : List.<Integer>of()) {
                Field field = fields.get(ordinal);
                fields.set(ordinal, new Field(field.name(), field.type(), false, field.limit()));
            }
        }
        return new Schema(fields);
    }

    /** An entry under a definition with other constraints, which its rows must meet already. */
    static CatalogEntry change(TableDefinition declared, Altering statement) {
        CatalogEntry entry = statement.entry();
        Environment session = statement.session();
        TableDefinition old = statement.definition();
        TableDefinition next = checked(declared, entry.schema(), statement.name(), session, statement.cancellation());
        List<Constraint> added = new ArrayList<>(next.constraints());
        added.removeAll(old.constraints());
        if (added.stream().anyMatch(each -> next.enforces(each) && !each.isKey())) {
            RowChecks.declared(next.withConstraints(added), entry.schema(), session, statement.cancellation())
                    .verify(statement.table("CHECK"), session, statement.cancellation());
        }
        List<UniqueKey> keys = next.keys(entry.schema());
        if (keys.equals(old.keys(entry.schema()))) {
            return entry.with(next);
        }
        Table table = statement.table("a key");
        ColumnAlteration.Result keyed = table.withKeys(required(entry.schema(), next), keys, statement.newContext());
        if (keyed == null) {
            throw statement.name().unsupported("enforcing a key on " + statement.name() + "; declare it NOT ENFORCED");
        }
        if (keyed.filler() != null) {
            statement.write(TableRelation.of(entry.name(), table), keyed.table(), keyed.filler());
        }
        return entry.withTable(keyed.table()).with(next);
    }
}
