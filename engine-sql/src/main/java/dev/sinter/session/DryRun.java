package dev.sinter.session;

import dev.sinter.command.ChangeRows;
import dev.sinter.command.Command;
import dev.sinter.command.Copy;
import dev.sinter.command.CreateTable;
import dev.sinter.command.Insert;
import dev.sinter.command.MultiInsert;
import dev.sinter.command.Query;
import dev.sinter.command.ReplaceExistingTable;
import dev.sinter.context.Cancellation;
import dev.sinter.parser.ParameterValues;
import dev.sinter.parser.ParsedStatement;

/** Analyzes the queries in a statement and runs nothing, so that its open parameters learn their uses. */
public final class DryRun {
    private DryRun() {}

    public static void analyze(SessionState session, ParsedStatement statement, ParameterValues arguments) {
        analyze(session, statement.bind(arguments, session));
    }

    private static void analyze(SessionState session, Command command) {
        if (command instanceof Query query) {
            session.analyze(query.plan());
        } else if (command instanceof Insert insert) {
            session.analyze(insert.queryFor(insert.targetSchema(session), session, new Cancellation()));
        } else if (command instanceof MultiInsert several) {
            several.inserts().forEach(insert -> analyze(session, insert));
        } else if (command instanceof ChangeRows change) {
            change.check(session, new Cancellation());
        } else if (command instanceof Copy copy) {
            session.analyze(copy.query());
        } else if (command instanceof ReplaceExistingTable replace) {
            analyze(session, replace.create());
        } else if (command instanceof CreateTable create && create.query() != null) {
            session.analyze(create.query());
        }
    }
}
