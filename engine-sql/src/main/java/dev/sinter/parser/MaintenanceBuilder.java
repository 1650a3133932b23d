package dev.sinter.parser;

import dev.sinter.command.Command;
import dev.sinter.command.Maintain;
import dev.sinter.command.RestoreTable;
import dev.sinter.command.TableName;
import dev.sinter.parser.grammar.SinterParser;
import dev.sinter.parser.grammar.SinterParser.MaintainedContext;
import dev.sinter.parser.grammar.SinterParserBaseVisitor;
import dev.sinter.table.Maintenance;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.ParserRuleContext;

/** Builds OPTIMIZE, REORG, VACUUM and RESTORE. */
final class MaintenanceBuilder extends SinterParserBaseVisitor<Command> {
    private static final double MILLIS_PER_HOUR = 3_600_000;

    private final SqlText text;
    private final QueryBuilder queries;

    MaintenanceBuilder(SqlText text, QueryBuilder queries) {
        this.text = text;
        this.queries = queries;
    }

    private TableName target(MaintainedContext name) {
        return new TableName(
                name.STRING() != null
                        ? List.of("delta", StringLiterals.read(name.start))
                        : Identifiers.parts(name.qualifiedName()),
                text.origin(name));
    }

    @Override
    public Command visitOptimize(SinterParser.OptimizeContext context) {
        if (context.FULL() != null) {
            throw text.unsupported(context, "OPTIMIZE FULL, which is for liquid clustering");
        }
        List<List<String>> columns = new ArrayList<>();
        context.qualifiedName().forEach(column -> columns.add(Identifiers.parts(column)));
        return new Maintain(
                target(context.maintained()),
                new Maintenance.Optimize(columns),
                queries.expressions().optional(context.expression()));
    }

    @Override
    public Command visitReorganize(SinterParser.ReorganizeContext context) {
        List<String> words = wordsFrom(context.children.indexOf(context.APPLY()) + 1, context);
        if (words.contains("UPGRADE")) {
            throw text.unsupported(context, "REORG with UPGRADE UNIFORM");
        }
        if (!words.equals(List.of("(", "PURGE", ")"))) {
            throw text.syntaxError(context, "Syntax error: expected (PURGE) after APPLY");
        }
        return new Maintain(
                target(context.maintained()),
                new Maintenance.Purge(),
                queries.expressions().optional(context.expression()));
    }

    /** LITE and FULL only choose how the files are found. */
    @Override
    public Command visitVacuum(SinterParser.VacuumContext context) {
        List<String> words = wordsFrom(2, context);
        if (words.contains("INVENTORY")) {
            throw text.unsupported(context, "VACUUM with USING INVENTORY");
        }
        Duration retention = null;
        boolean dryRun = false;
        while (!words.isEmpty()) {
            String rest = String.join(" ", words) + " ";
            int taken = 1;
            if (retention == null && rest.matches("RETAIN ([0-9]+\\.?[0-9]*|\\.[0-9]+) HOURS .*")) {
                retention = Duration.ofMillis(Math.round(Double.parseDouble(words.get(1)) * MILLIS_PER_HOUR));
                taken = 3;
            } else if (rest.startsWith("DRY RUN ")) {
                dryRun = true;
                taken = 2;
            } else if (!rest.startsWith("LITE ") && !rest.startsWith("FULL ")) {
                throw text.syntaxError(context, "Syntax error: expected RETAIN n HOURS or DRY RUN after the table");
            }
            words = words.subList(taken, words.size());
        }
        return new Maintain(target(context.maintained()), new Maintenance.Vacuum(retention, true, dryRun), null);
    }

    @Override
    public Command visitRestore(SinterParser.RestoreContext context) {
        String unit = context.unit.getText().toUpperCase(Locale.ROOT);
        boolean byTime = unit.equals("TIMESTAMP") || unit.equals("SYSTEM_TIME");
        if (!context.of.getText().equalsIgnoreCase("OF")
                || !(byTime || unit.equals("VERSION") || unit.equals("SYSTEM_VERSION"))) {
            throw text.syntaxError(context.unit, "Syntax error: expected VERSION AS OF or TIMESTAMP AS OF");
        }
        return new RestoreTable(
                target(context.maintained()), byTime, queries.expressions().expression(context.expression()));
    }

    private static List<String> wordsFrom(int child, ParserRuleContext context) {
        List<String> words = new ArrayList<>();
        for (int i = child; i < context.getChildCount(); i++) {
            words.add(context.getChild(i).getText().toUpperCase(Locale.ROOT));
        }
        return words;
    }
}
