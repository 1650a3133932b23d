package dev.sinter.parser;

import dev.sinter.command.Command;
import dev.sinter.command.TransactionControl;
import dev.sinter.parser.grammar.SinterParser;
import dev.sinter.parser.grammar.SinterParser.TransactionControlContext;
import dev.sinter.transaction.Isolation;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.tree.TerminalNode;

/** Builds BEGIN, COMMIT, ROLLBACK and the statements about savepoints. */
final class TransactionBuilder {
    private static final Pattern NOUN = Pattern.compile("^(?:TRANSACTION|TRAN|WORK) ");
    private static final Pattern ACCESS = Pattern.compile("(?:^|(?<= ))READ (ONLY|WRITE) ");

    private final SqlText text;

    TransactionBuilder(SqlText text) {
        this.text = text;
    }

    Command build(TransactionControlContext context) {
        StringBuilder words = new StringBuilder();
        for (TerminalNode word : context.IDENTIFIER()) {
            words.append(word.getText().toUpperCase(Locale.ROOT)).append(' ');
        }
        int verb = context.start.getType();
        if (verb == SinterParser.START && words.indexOf("TRANSACTION ") != 0) {
            throw text.syntaxError(context, "Expected START TRANSACTION");
        }
        String rest = NOUN.matcher(words).replaceFirst("");
        if (verb == SinterParser.BEGIN || verb == SinterParser.START) {
            return begin(rest, context);
        }
        if (!rest.isEmpty()) {
            throw text.syntaxError(context, "Expected TRANSACTION, WORK or the end, but found " + rest.strip());
        }
        if (context.word() == null) {
            return verb == SinterParser.COMMIT ? new TransactionControl.Commit() : new TransactionControl.Rollback();
        }
        String name = Identifiers.name(context.word());
        return switch (verb) {
            case SinterParser.SAVEPOINT -> new TransactionControl.SetSavepoint(name);
            case SinterParser.RELEASE -> new TransactionControl.ReleaseSavepoint(name);
            default -> new TransactionControl.RollbackToSavepoint(name);
        };
    }

    private Command begin(String modes, TransactionControlContext context) {
        Matcher access = ACCESS.matcher(modes);
        boolean readOnly = access.find() && access.group(1).equals("ONLY");
        String level = access.replaceFirst("").strip();
        Isolation isolation = switch (level) {
            case "", "ISOLATION LEVEL SNAPSHOT", "ISOLATION LEVEL REPEATABLE READ" -> Isolation.SNAPSHOT;
            case "ISOLATION LEVEL READ COMMITTED", "ISOLATION LEVEL READ UNCOMMITTED" -> Isolation.READ_COMMITTED;
            case "ISOLATION LEVEL SERIALIZABLE" -> Isolation.SERIALIZABLE;
            default ->
                throw text.syntaxError(
                        context,
                        "Expected READ ONLY, READ WRITE, or ISOLATION LEVEL with READ COMMITTED, SNAPSHOT or"
                                + " SERIALIZABLE, but found " + level);
        };
        return new TransactionControl.Begin(isolation, readOnly);
    }
}
