package dev.sinter.parser;

import dev.sinter.SinterException;
import dev.sinter.expression.Expression;
import dev.sinter.parser.grammar.SinterParser;
import dev.sinter.parser.grammar.SinterParser.ParameterContext;
import dev.sinter.text.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;

/** The parameter markers of a statement, in the order in which they are written. */
final class Markers {
    /** A question mark, or a colon and a name. */
    private record Marker(Token first, Token last) {
        boolean isPositional() {
            return first.getType() == SinterParser.QUESTION_MARK;
        }
    }

    private final SqlText text;
    private final List<Marker> markers = new ArrayList<>();
    private final Set<String> names = new LinkedHashSet<>();

    Markers(SqlText text, List<? extends ParseTree> trees, List<LiteralMarker> literals) {
        this.text = text;
        if (text.mayHaveMarkers()) {
            for (ParseTree tree : trees) {
                collect(tree);
            }
            for (LiteralMarker marker : literals) {
                markers.add(new Marker(
                        text.tokens().get(marker.first()), text.tokens().get(marker.last())));
            }
            markers.sort(Comparator.comparingInt(marker -> marker.first().getStartIndex()));
        }
        for (Marker marker : markers) {
            if (marker.isPositional() != markers.get(0).isPositional()) {
                throw new SinterException("42613", "A statement takes either ? or :name parameters, not both")
                        .named("INVALID_QUERY_MIXED_QUERY_PARAMETERS")
                        .at(text.origin(marker.first(), marker.last()));
            }
            if (!marker.isPositional()) {
                names.add(Identifiers.name(marker.last()));
            }
        }
    }

    private void collect(ParseTree tree) {
        if (tree instanceof ParameterContext marker) {
            markers.add(new Marker(marker.start, marker.stop));
        }
        for (int i = 0; i < tree.getChildCount(); i++) {
            collect(tree.getChild(i));
        }
    }

    int positionalCount() {
        return names.isEmpty() ? markers.size() : 0;
    }

    List<String> names() {
        return List.copyOf(names);
    }

    /** Each marker's value, by the place in the text where the marker starts. */
    Map<Integer, Expression> bind(ParameterValues arguments) {
        Map<Integer, Expression> values = new HashMap<>();
        for (int i = 0; i < markers.size(); i++) {
            values.put(markers.get(i).first().getStartIndex(), valueOf(i, arguments));
        }
        if (arguments.positional().size() > positionalCount()) {
            throw new SinterException(
                    "07001",
                    "Too many values: the statement has " + positionalCount() + " ? parameters, and got "
                            + arguments.positional().size());
        }
        return values;
    }

    private Expression valueOf(int position, ParameterValues arguments) {
        Marker marker = markers.get(position);
        if (marker.isPositional()) {
            if (position < arguments.positional().size()) {
                return arguments.positional().get(position);
            }
            String hint = arguments.named().isEmpty() ? "" : ". A ? takes its value by position, not from a map";
            throw unbound(marker, (position + 1) + " of " + markers.size(), hint);
        }
        String name = Identifiers.name(marker.last());
        Expression value = arguments.named().get(name);
        if (value == null) {
            String hint = arguments.positional().isEmpty()
                    ? Names.suggest(name, arguments.named().keySet())
                    : ". A named parameter takes its value from a map";
            throw unbound(marker, Names.quote(name), hint);
        }
        return value;
    }

    private SinterException unbound(Marker marker, String which, String hint) {
        return new SinterException("42P02", "The parameter " + which + " has no value" + hint)
                .at(text.origin(marker.first(), marker.last()));
    }
}
