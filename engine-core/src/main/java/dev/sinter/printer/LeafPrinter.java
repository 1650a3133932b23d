package dev.sinter.printer;

import dev.sinter.SinterException;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Literal;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.PreviousRound;
import dev.sinter.plan.Range;
import dev.sinter.plan.TableRelation;
import dev.sinter.text.Names;
import dev.sinter.types.DataType;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/** Prints the operators that have no input. */
final class LeafPrinter {
    private LeafPrinter() {}

    static QueryBlock print(LogicalPlan plan, PlanPrinter printer) {
        if (plan instanceof LocalRelation rows) {
            return rows(rows, printer);
        } else if (plan instanceof Range range) {
            String call = "range(" + range.start() + ", " + range.end() + ", " + range.step() + ")";
            return QueryBlock.reading(printer, call, List.of("id"), range.output());
        } else if (plan instanceof PreviousRound round) {
            String name = printer.nameOf(round);
            return QueryBlock.reading(printer, name, InnerNames.of(round.output()), round.output());
        } else if (plan instanceof TableRelation table) {
            List<String> external = table.table().externalName();
            if (external != null) {
                return source(printer, Spelling.Source.named(external, table), table.output());
            }
            if (!table.followsName()) {
                throw SinterException.unsupported("printing the source " + Names.quote(table.name())
                        + " as SQL while it has no name; make it a temporary view");
            }
            return source(printer, Spelling.Source.named(List.of(table.name()), table), table.output());
        }
        throw SinterException.unsupported("printing " + plan.getClass().getSimpleName() + " as SQL");
    }

    /** Columns are read by their names, unless those do not tell them apart. */
    static QueryBlock source(PlanPrinter printer, Spelling.Source source, List<Attribute> attributes) {
        Set<String> seen = new HashSet<>();
        for (String name : source.columns()) {
            if (!seen.add(Names.key(name))) {
                return QueryBlock.renaming(printer, source.sql(), attributes);
            }
        }
        return QueryBlock.reading(printer, source.sql(), source.columns(), attributes);
    }

    private static QueryBlock rows(LocalRelation relation, PlanPrinter printer) {
        ColumnarBatch batch = relation.rows();
        List<Attribute> columns = relation.output();
        QueryBlock bare = new QueryBlock(printer);
        if (columns.isEmpty()) {
            return batch.size == 1
                    ? bare
                    : QueryBlock.reading(printer, "range(" + batch.size + ")", List.of(), columns);
        }
        StringJoiner rows = new StringJoiner(", ", "VALUES ", "");
        for (int row = 0; row < Math.max(1, batch.size); row++) {
            StringJoiner values = new StringJoiner(", ", "(", ")");
            for (int i = 0; i < columns.size(); i++) {
                DataType type = columns.get(i).type();
                values.add(bare.sql(
                        batch.size == 0
                                ? Literal.nullOf(type)
                                : new Literal(batch.columns[i].read(row, new Value()), type)));
            }
            rows.add(values.toString());
        }
        QueryBlock block = QueryBlock.renaming(printer, rows.toString(), columns);
        if (batch.size == 0) {
            block.filter("FALSE");
        }
        return block;
    }
}
