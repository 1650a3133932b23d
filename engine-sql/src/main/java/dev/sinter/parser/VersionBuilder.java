package dev.sinter.parser;

import dev.sinter.analysis.unresolved.UnresolvedRelation;
import dev.sinter.analysis.unresolved.UnresolvedVersion;
import dev.sinter.analysis.unresolved.UnresolvedVersion.Kind;
import dev.sinter.expression.Literal;
import dev.sinter.parser.grammar.SinterParser.TableReportContext;
import dev.sinter.parser.grammar.SinterParser.TimeTravelContext;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.table.TimeTravel;
import java.util.List;
import java.util.Locale;

/** Builds time travel, DESCRIBE HISTORY and DESCRIBE DETAIL. */
record VersionBuilder(SqlText text, ExpressionBuilder expressions) {
    LogicalPlan asOf(LogicalPlan table, TimeTravelContext context) {
        if (context.point != null) {
            String version = TimeTravel.spelled(context.point.getText(), true);
            String value = version != null ? version : TimeTravel.spelled(context.point.getText(), false);
            if (value == null) {
                throw text.syntaxError(
                        context, "Syntax error: @ takes a version, as in @v3, or a time as yyyyMMddHHmmssSSS");
            }
            return new UnresolvedVersion(version != null ? Kind.VERSION : Kind.TIMESTAMP, Literal.of(value), table)
                    .at(text.origin(context));
        }
        Kind kind = switch (context.unit.getText().toUpperCase(Locale.ROOT)) {
            case "VERSION", "SYSTEM_VERSION" -> Kind.VERSION;
            case "TIMESTAMP", "SYSTEM_TIME" -> Kind.TIMESTAMP;
            default -> throw text.syntaxError(context, "Syntax error: expected VERSION AS OF or TIMESTAMP AS OF");
        };
        text.expect(context.of, "OF");
        return new UnresolvedVersion(kind, expressions.value(context.value()), table).at(text.origin(context));
    }

    LogicalPlan report(TableReportContext context) {
        List<String> name = context.maintained().STRING() != null
                ? List.of("delta", StringLiterals.read(context.maintained().start))
                : Identifiers.parts(context.maintained().qualifiedName());
        LogicalPlan table = new UnresolvedRelation(name).at(text.origin(context.maintained()));
        return new UnresolvedVersion(context.HISTORY() != null ? Kind.HISTORY : Kind.DETAIL, null, table)
                .at(text.origin(context.maintained()));
    }
}
