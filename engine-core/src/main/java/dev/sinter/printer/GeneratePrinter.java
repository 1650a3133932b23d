package dev.sinter.printer;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Call;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.function.CustomFunction;
import dev.sinter.plan.Generate;
import dev.sinter.plan.LocalRelation;
import dev.sinter.printer.QueryBlock.Kind;
import dev.sinter.printer.QueryBlock.Stage;
import dev.sinter.text.Names;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Layout;
import java.util.List;
import java.util.StringJoiner;

/** Writes a {@link Generate} as LATERAL VIEW, as a table function, or with a condition as LEFT JOIN LATERAL. */
final class GeneratePrinter {
    private GeneratePrinter() {}

    static QueryBlock print(Generate generate, PlanPrinter printer) {
        Generate.Generated generated = generate.generated();
        List<Attribute> columns = generated.spreadsFields() ? generated.parts() : generated.all();
        QueryBlock block = standsAlone(generate)
                ? QueryBlock.renaming(printer, call(generate, generate.collection(), new QueryBlock(printer)), columns)
                : lateral(generate, columns, printer);
        if (generated.spreadsFields()) {
            // No generator that spreads fields shows its position.
            block.define(generated.position(), "CAST(NULL AS INT)", Kind.FIXED);
        }
        return block;
    }

    /** In this form Spark lets a generator read the columns of an outer query, maps included. */
    private static boolean standsAlone(Generate generate) {
        return generate.child() instanceof LocalRelation rows
                && rows.output().isEmpty()
                && rows.rows().size == 1
                && !generate.outer()
                && generate.condition().equals(Literal.TRUE)
                && generate.collection().operators() == 0;
    }

    private static QueryBlock lateral(Generate generate, List<Attribute> columns, PlanPrinter printer) {
        OperatorInputs inputs =
                new OperatorInputs(printer.print(generate.child()).sortedInside());
        Expression collection = inputs.local(generate.collection());
        QueryBlock block = inputs.block().open(Stage.LATERAL_VIEW, List.of(collection));
        if (generate.condition().equals(Literal.TRUE) && isCallOf("variant_explode", collection)) {
            // Spark has this one only as a table function, which may read a variant only in an inner join without ON.
            block = block.isJoinable() ? block : block.nested();
            String name = generate.outer() ? "variant_explode_outer" : "variant_explode";
            block.join(
                    "CROSS JOIN LATERAL",
                    QueryBlock.renaming(printer, name + "(" + block.sql(collection.child(0)) + ")", columns));
            return block;
        }
        if (!generate.condition().equals(Literal.TRUE)) {
            block = block.isJoinable() ? block : block.nested();
            String words = generate.outer() ? "LEFT JOIN LATERAL" : "JOIN LATERAL";
            block.join(words, QueryBlock.renaming(printer, call(generate, collection, block), columns));
            block.on(block.sql(generate.condition()));
            return block;
        }
        String call = call(generate, collection, block);
        String alias = block.freshName("t");
        List<String> names = QueryBlock.namesFor(columns);
        StringJoiner list = new StringJoiner(", ", " AS ", "").setEmptyValue("");
        for (int i = 0; i < columns.size(); i++) {
            String name = Names.quote(names.get(i));
            list.add(name);
            block.define(columns.get(i), alias + "." + name, Kind.STORED);
        }
        block.lateralView("LATERAL VIEW " + (generate.outer() ? "OUTER " : "") + call + " " + alias + list);
        return block;
    }

    private static String call(Generate generate, Expression collection, QueryBlock block) {
        if (!generate.generated().spreadsFields()) {
            return "posexplode(" + block.sql(collection) + ")";
        }
        if (collection instanceof Call call && call.function() instanceof CustomFunction.Rows function) {
            String spelled = block.spelling().expression(call, block::sql);
            return spelled != null
                    ? "inline(" + spelled + ")"
                    : Names.quote(function.name()) + "(" + Expression.join(call.children(), ", ", block::sql) + ")";
        }
        if (collection instanceof Call call && call.function().name().equals("stack")) {
            return stack(call, Expression.typesOf(generate.generated().parts()), block);
        }
        if (collection instanceof Call call && (isCallOf("json_tuple", call) || isCallOf("variant_explode", call))) {
            return call.function().name() + "(" + Expression.join(call.children(), ", ", block::sql) + ")";
        }
        return "inline(" + block.sql(collection) + ")";
    }

    private static boolean isCallOf(String name, Expression collection) {
        return collection instanceof Call call && call.function().name().equals(name);
    }

    /** Spark's stack refuses nested values that differ in where they may hold NULL, which an array of rows admits. */
    private static String stack(Call call, List<DataType> columns, QueryBlock block) {
        List<Expression> values = call.children();
        int rows = (Integer)
                call.function().implement(values, call.type()).prepared().get(0);
        if (columns.stream().noneMatch(type -> type.layout() == Layout.NESTED)) {
            return "stack(" + rows + ", " + Expression.join(values, ", ", block::sql) + ")";
        }
        StringJoiner array = new StringJoiner(", ", "inline(array(", "))");
        int next = 0;
        for (int row = 0; row < rows; row++) {
            StringJoiner fields = new StringJoiner(", ", "named_struct(", ")");
            for (int i = 0; i < columns.size(); i++, next++) {
                boolean given = next < values.size() && values.get(next).type() != AtomicType.NULL;
                fields.add("'col" + i + "', " + block.sql(given ? values.get(next) : Literal.nullOf(columns.get(i))));
            }
            array.add(fields.toString());
        }
        return array.toString();
    }
}
