package dev.sinter.parser;

import dev.sinter.command.ChangeSetting;
import dev.sinter.command.Command;
import dev.sinter.command.DescribeSettings;
import dev.sinter.command.ResetSettings;
import dev.sinter.command.ShowSettings;
import dev.sinter.context.SessionKeys;
import dev.sinter.expression.Literal;
import dev.sinter.parser.grammar.SinterParser;
import dev.sinter.parser.grammar.SinterParser.ResetContext;
import dev.sinter.parser.grammar.SinterParser.SetContext;
import dev.sinter.parser.grammar.SinterParser.StatementContext;
import dev.sinter.types.DayTimeIntervalType;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.antlr.v4.runtime.Token;

/** Builds SET and RESET. A key and a value are any text, so they are cut from the statement at its first equals sign. */
final class SettingBuilder {
    private final SqlText text;

    SettingBuilder(SqlText text) {
        this.text = text;
    }

    Command set(SetContext context) {
        List<Token> words = wordsAfterFirst(context);
        if (words.isEmpty()) {
            return new ShowSettings(null);
        }
        if (words.size() > 1
                && words.get(0).getType() == SinterParser.TIME
                && words.get(1).getType() == SinterParser.ZONE) {
            return timeZone(context, words.subList(2, words.size()));
        }
        int equals = 0;
        while (equals < words.size() && words.get(equals).getType() != SinterParser.EQUAL) {
            equals++;
        }
        String key = key(context, words.subList(0, equals));
        if (equals == words.size()) {
            return key.equals("-v") ? new DescribeSettings() : new ShowSettings(key);
        }
        List<Token> value = words.subList(equals + 1, words.size());
        // The value of an application's key is a piece of SQL, of which its quotes are a part.
        boolean keepsQuotes =
                value.size() == 1 && !value.get(0).getText().startsWith("`") && SessionKeys.isApplications(key);
        return new ChangeSetting(key, keepsQuotes ? value.get(0).getText() : plainText(value), text.origin(context));
    }

    private Command timeZone(SetContext context, List<Token> zone) {
        int type = zone.isEmpty() ? Token.EOF : zone.get(0).getType();
        if (zone.size() == 1 && (type == SinterParser.STRING || type == SinterParser.LOCAL)) {
            return new ChangeSetting(
                    ChangeSetting.TIME_ZONE,
                    type == SinterParser.LOCAL ? ZoneId.systemDefault().getId() : plainText(zone));
        }
        if (type == SinterParser.INTERVAL
                && SqlParser.expression(plainText(zone)) instanceof Literal offset
                && offset.type() instanceof DayTimeIntervalType) {
            return ChangeSetting.toOffset(offset.value().low);
        }
        throw text.syntaxError(context, "Syntax error: SET TIME ZONE takes a string, LOCAL or an interval of hours");
    }

    Command reset(ResetContext context) {
        List<Token> words = wordsAfterFirst(context);
        return new ResetSettings(words.isEmpty() ? null : key(context, words));
    }

    private String key(StatementContext context, List<Token> words) {
        String key = plainText(words);
        boolean spaced = words.size() > 1 && key.chars().anyMatch(Character::isWhitespace);
        String first = spaced ? words.get(0).getText().toUpperCase(Locale.ROOT) : "";
        if (Set.of("CATALOG", "COLLATION", "ROLE").contains(first)) {
            throw text.unsupported(context, "SET " + first);
        }
        if (key.isEmpty() || spaced) {
            throw text.syntaxError(context, "Syntax error: expected SET, SET key, SET key = value or RESET key");
        }
        return key;
    }

    private List<Token> wordsAfterFirst(StatementContext context) {
        return text.tokens().subList(context.start.getTokenIndex() + 1, context.stop.getTokenIndex() + 1);
    }

    private String plainText(List<Token> words) {
        if (words.size() <= 1) {
            return words.isEmpty() ? "" : StatementBuilder.plainText(words.get(0));
        }
        return text.between(words.get(0), words.get(words.size() - 1));
    }
}
