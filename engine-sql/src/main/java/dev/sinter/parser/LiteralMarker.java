package dev.sinter.parser;

import dev.sinter.SinterException;
import dev.sinter.expression.Literal;
import dev.sinter.parser.grammar.SinterParser;
import dev.sinter.printer.LiteralPrinter;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DecimalType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;

/**
 * A parameter marker where the grammar takes a string or a number but no expression, as in {@code LOCATION ?} or {@code
 * DECIMAL(:p, :s)}. The parser sees a literal's token in its place, so whatever the value holds it is one literal. Most are
 * found by where parsing fails, which serves every statement without a word in its grammar.
 *
 * @param first the index of its first token, and {@code last} that of its last
 * @param type the token that stands for it until it has a value
 */
record LiteralMarker(int first, int last, int type) {
    /** Each that a failure reveals costs another attempt at parsing. */
    private static final int MAX_REVEALED = 100;

    private static final int NEARBY_TOKENS = 6;

    /** Those that the parser would take for something else, or would not stop at. */
    static List<LiteralMarker> evident(SqlText text) {
        List<LiteralMarker> markers = new ArrayList<>();
        List<Token> tokens = text.tokens();
        for (int i = 1; i < tokens.size(); i++) {
            int last = endOfMarker(tokens, i);
            if (last < 0) {
                continue;
            }
            int before = tokens.get(i - 1).getType();
            int after = tokens.get(last + 1).getType();
            boolean joined = before == SinterParser.STRING
                    || after == SinterParser.STRING
                    || endOfMarker(tokens, last + 1) >= 0
                    || (!markers.isEmpty() && markers.get(markers.size() - 1).last == i - 1);
            boolean amount = after == SinterParser.TIME_UNIT
                    && (before == SinterParser.INTERVAL || before == SinterParser.TIME_UNIT);
            boolean chosen = tokens.get(0).getType() == SinterParser.SET
                    && ((i == 3 && before == SinterParser.ZONE) || (i == 2 && before == SinterParser.CATALOG));
            if (joined || amount || chosen) {
                markers.add(new LiteralMarker(i, last, SinterParser.STRING));
            } else if (isSampledShare(tokens, i, last)) {
                markers.add(new LiteralMarker(i, last, SinterParser.NUMBER));
            }
        }
        return markers;
    }

    private static boolean isSampledShare(List<Token> tokens, int first, int last) {
        String unit = tokens.get(last + 1).getText();
        return (unit.equalsIgnoreCase("PERCENT") || unit.equalsIgnoreCase("OUT"))
                && tokens.subList(Math.max(0, first - 4), first).stream()
                        .anyMatch(token -> token.getType() == SinterParser.TABLESAMPLE);
    }

    /**
     * The known markers, and those at which parsing fails if a literal gets further.
     *
     * @param failure the token at which a text cannot be parsed, or null if it can
     */
    static List<LiteralMarker> revealed(
            SqlText text, List<LiteralMarker> known, Function<SqlText, @Nullable Token> failure) {
        List<LiteralMarker> markers = known;
        Token stop = failure.apply(withStandIns(text, markers));
        int attempts = 0;
        while (stop != null) {
            LiteralMarker suspect = markerNear(text.tokens(), stop, markers);
            if (suspect == null) {
                break;
            }
            if (++attempts > MAX_REVEALED) {
                throw new SinterException(
                                "54000", "More than " + MAX_REVEALED + " parameters stand outside expressions")
                        .at(text.origin(stop, stop));
            }
            int place = text.tokens().get(suspect.first).getStartIndex();
            List<LiteralMarker> tried = plus(markers, suspect);
            stop = failure.apply(withStandIns(text, tried));
            if (stop != null && stop.getStartIndex() <= place) {
                tried = plus(markers, new LiteralMarker(suspect.first, suspect.last, SinterParser.NUMBER));
                stop = failure.apply(withStandIns(text, tried));
            }
            if (stop != null && stop.getStartIndex() <= place) {
                break;
            }
            markers = tried;
        }
        return markers;
    }

    /** The parser may stop a little early, at the start of an optional part that it could not match. */
    private static @Nullable LiteralMarker markerNear(List<Token> tokens, Token stop, List<LiteralMarker> known) {
        int from = indexAt(tokens, stop.getStartIndex());
        for (int i = from; from >= 0 && i < Math.min(tokens.size(), from + NEARBY_TOKENS); i++) {
            int first = i;
            int last = endOfMarker(tokens, first);
            if (last >= 0 && known.stream().noneMatch(marker -> marker.first == first)) {
                return new LiteralMarker(first, last, SinterParser.STRING);
            }
        }
        return null;
    }

    private static List<LiteralMarker> plus(List<LiteralMarker> markers, LiteralMarker another) {
        List<LiteralMarker> all = new ArrayList<>(markers);
        all.add(another);
        all.sort(Comparator.comparingInt(LiteralMarker::first));
        return all;
    }

    private static int indexAt(List<Token> tokens, int place) {
        for (int i = 0; i < tokens.size(); i++) {
            if (tokens.get(i).getStartIndex() == place) {
                return i;
            }
        }
        return -1;
    }

    /** The index of the last token of a marker that begins at an index, or -1. In {@code a:b} the colon begins none. */
    private static int endOfMarker(List<Token> tokens, int index) {
        Token token = tokens.get(index);
        if (token.getType() != SinterParser.COLON || index == 0) {
            return token.getType() == SinterParser.QUESTION_MARK ? index : -1;
        }
        Token before = tokens.get(index - 1);
        Token name = tokens.get(index + 1);
        boolean apart = before.getStopIndex() + 1 < token.getStartIndex() || "(,=-".contains(before.getText());
        boolean isName = name.getType() == SinterParser.IDENTIFIER
                || name.getType() == SinterParser.QUOTED_IDENTIFIER
                || Keywords.isKeyword(name.getType());
        return apart && isName && name.getStartIndex() == token.getStopIndex() + 1 ? index + 1 : -1;
    }

    /** The text with literals that tell only whether it can be parsed. */
    static SqlText withStandIns(SqlText text, List<LiteralMarker> markers) {
        return replaceAll(
                text, markers, marker -> marker.type == SinterParser.STRING ? Literal.of("1") : Literal.of(1));
    }

    static SqlText replaceAll(SqlText text, List<LiteralMarker> markers, Function<LiteralMarker, Literal> valueOf) {
        if (markers.isEmpty()) {
            return text;
        }
        List<Token> written = text.tokens();
        List<Token> tokens = new ArrayList<>();
        int next = 0;
        for (LiteralMarker marker : markers) {
            tokens.addAll(written.subList(next, marker.first));
            marker.addTokens(valueOf.apply(marker), text, tokens);
            next = marker.last + 1;
        }
        tokens.addAll(written.subList(next, written.size()));
        return text.withTokens(tokens);
    }

    private void addTokens(Literal value, SqlText text, List<Token> tokens) {
        Token from = text.tokens().get(first);
        Token to = text.tokens().get(last);
        if (!value.isNull() && value.type() == AtomicType.STRING) {
            tokens.add(SqlText.token(
                    SinterParser.STRING, LiteralPrinter.string(value.value().string()), from, to));
        } else if (!value.isNull() && value.type() == AtomicType.BOOLEAN) {
            tokens.add(SqlText.token(Keywords.typeOf(value.sql()), value.sql(), from, to));
        } else if (!value.isNull() && (value.type().isIntegral() || value.type() instanceof DecimalType)) {
            if (value.sql().startsWith("-")) {
                tokens.add(SqlText.token(SinterParser.HYPHEN, "-", from, to));
            }
            tokens.add(SqlText.token(SinterParser.NUMBER, value.sql().replaceFirst("^-", ""), from, to));
        } else {
            String given = value.isNull() ? "NULL" : value.type().sql();
            throw new SinterException(
                            "42K09", "A parameter in this place takes a string or an exact number, not " + given)
                    .at(text.origin(from, to));
        }
    }

    /** Refuses a marker that the parser has taken for a file in place of a table. */
    static void checkNoTables(SqlText text, ParseTree tree) {
        Token path = tree instanceof SinterParser.RelationPrimaryContext relation
                ? relation.path
                : tree instanceof SinterParser.DescribeFileContext file ? file.path : null;
        if (path != null && SqlText.mayBeginMarker(text.tokens().get(indexAt(text.tokens(), path.getStartIndex())))) {
            throw new SinterException("42601", "Syntax error: a parameter names a table only inside IDENTIFIER(...)")
                    .named("PARSE_SYNTAX_ERROR")
                    .at(text.origin(path, path));
        }
        for (int i = 0; i < tree.getChildCount(); i++) {
            checkNoTables(text, tree.getChild(i));
        }
    }
}
