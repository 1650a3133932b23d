package dev.sinter.parser;

import dev.sinter.analysis.unresolved.UnresolvedFunction;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.parser.grammar.SinterParser.PathBracketContext;
import dev.sinter.parser.grammar.SinterParser.VariantPathContext;
import dev.sinter.parser.grammar.SinterParser.WordContext;
import dev.sinter.variant.binary.VariantKind;
import dev.sinter.variant.binary.VariantPath;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Builds {@code v:a.b[0]}, which is {@code variant_get(v, '$.a.b[0]')} under the name of its last key. */
final class VariantPaths {
    private VariantPaths() {}

    static Expression build(Expression variant, VariantPathContext context, SqlText text) {
        StringBuilder written = new StringBuilder("$");
        for (int i = 0; i < context.getChildCount(); i++) {
            if (context.getChild(i) instanceof WordContext word) {
                written.append('.').append(Identifiers.name(word));
            } else if (context.getChild(i) instanceof PathBracketContext bracket) {
                written.append(bracket.getText());
            }
        }
        VariantPath path = VariantPath.parse(written.toString());
        if (path == null) {
            throw text.syntaxError(context, "Syntax error: a variant's path is made of .name, ['name'] and [0]");
        }
        Expression value = new UnresolvedFunction("variant_get", List.of(variant, Literal.of(path.toString())))
                .at(text.origin(context));
        for (int step = path.length() - 1; step >= 0; step--) {
            if (path.container(step) == VariantKind.OBJECT) {
                return new Alias(value, new String(path.key(step), StandardCharsets.UTF_8));
            }
        }
        return value;
    }
}
