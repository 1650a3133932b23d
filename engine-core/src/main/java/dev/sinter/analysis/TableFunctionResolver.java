package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.UnresolvedTableFunction;
import dev.sinter.cast.Casts;
import dev.sinter.catalog.EntryName;
import dev.sinter.catalog.Routine;
import dev.sinter.coercion.Coercion;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.function.OmittedFunctions;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.Range;
import dev.sinter.text.Names;
import dev.sinter.types.AtomicType;
import dev.sinter.types.SchemaParser;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.List;

/** The functions that give a table. */
final class TableFunctionResolver {
    private TableFunctionResolver() {}

    static Relation resolve(UnresolvedTableFunction function, AnalysisContext environment) {
        if (function.name().equalsIgnoreCase("range")) {
            return range(function.expressions(), environment);
        }
        if (environment.functions().isGenerator(function.name())) {
            return GeneratorResolver.resolve(function, environment);
        }
        Relation routine = RoutineResolver.table(function, environment);
        if (routine != null) {
            return routine;
        }
        if (function.name().equalsIgnoreCase("sql_keywords")) {
            return keywords(function.expressions());
        }
        String feature = OmittedFunctions.featureOf(Names.key(function.name()));
        if (feature != null) {
            throw SinterException.unsupported(feature);
        }
        List<String> known =
                new ArrayList<>(List.of("range", "explode", "posexplode", "inline", "stack", "json_tuple"));
        for (Routine each : environment.catalog().routines().all()) {
            EntryName id = each.id();
            if (each.signature().table()) {
                boolean near = id.isTemporary() || id.schema().equals(environment.currentSchema());
                known.add(near ? id.name() : id.schema() + "." + id.name());
            }
        }
        throw new SinterException(
                        "42883",
                        "There is no table function " + Names.quote(function.name())
                                + Names.suggest(function.name(), known))
                .named("UNRESOLVABLE_TABLE_VALUED_FUNCTION");
    }

    /** As in Spark, none counts as reserved, since each can be a column's name. */
    private static Relation keywords(List<Expression> arguments) {
        if (!arguments.isEmpty()) {
            throw new SinterException("42605", "sql_keywords takes no arguments");
        }
        List<String> words = SchemaParser.load().keywords();
        ColumnVector keywords = ColumnVector.of(AtomicType.STRING, words.size());
        ColumnVector reserved = ColumnVector.of(AtomicType.BOOLEAN, words.size());
        for (String word : words) {
            keywords.append(new Value().setString(word));
            reserved.append(new Value().setBoolean(false));
        }
        return Relation.of(new LocalRelation(
                List.of(new Attribute("keyword", AtomicType.STRING), new Attribute("reserved", AtomicType.BOOLEAN)),
                new ColumnarBatch(new ColumnVector[] {keywords, reserved}, words.size())));
    }

    /** The fourth argument, Spark's number of partitions, changes no row. */
    private static Relation range(List<Expression> arguments, AnalysisContext environment) {
        if (arguments.isEmpty() || arguments.size() > 4) {
            throw new SinterException(
                    "42605", "range takes (end), (start, end), (start, end, step) or (start, end, step, partitions)");
        }
        long[] values = new long[arguments.size()];
        for (int i = 0; i < values.length; i++) {
            Literal value = Constants.evaluate(arguments.get(i), "An argument of range", environment);
            if (value.isNull() || !Coercion.canImplicitlyCast(value.type(), AtomicType.LONG)) {
                throw new SinterException("42K09", "range takes bigints, not " + value)
                        .at(arguments.get(i).origin());
            }
            values[i] = Constants.fold(Casts.to(value, AtomicType.LONG)).value().low;
        }
        long step = values.length > 2 ? values[2] : 1;
        if (step == 0) {
            throw new SinterException("42K09", "The step of range must not be 0")
                    .at(arguments.get(2).origin());
        }
        Attribute id = new Attribute("id", AtomicType.LONG);
        return Relation.of(
                values.length == 1 ? new Range(0, values[0], 1, id) : new Range(values[0], values[1], step, id));
    }
}
