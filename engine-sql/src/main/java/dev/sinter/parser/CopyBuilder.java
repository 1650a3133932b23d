package dev.sinter.parser;

import dev.sinter.analysis.unresolved.Select;
import dev.sinter.analysis.unresolved.UnresolvedAttribute;
import dev.sinter.analysis.unresolved.UnresolvedRelation;
import dev.sinter.command.Command;
import dev.sinter.command.Copy;
import dev.sinter.expression.Expression;
import dev.sinter.parser.grammar.SinterParser.CopyContext;
import dev.sinter.parser.grammar.SinterParser.CopyOptionContext;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.text.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Builds COPY TO. */
final class CopyBuilder {
    private final SqlText text;
    private final QueryBuilder queries;

    CopyBuilder(SqlText text, QueryBuilder queries) {
        this.text = text;
        this.queries = queries;
    }

    Command build(CopyContext copy) {
        if (copy.FROM() != null) {
            throw text.unsupported(copy, "COPY FROM; use INSERT INTO ... SELECT * FROM 'file'");
        }
        Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        List<String> partitionBy = List.of();
        if (copy.OVERWRITE() != null) {
            options.put("overwrite", "true");
        }
        for (CopyOptionContext option : copy.copyOption()) {
            String key = option.key != null
                    ? StringLiterals.read(option.key)
                    : String.join(".", Identifiers.names(option.keyWords));
            if (key.equalsIgnoreCase("PARTITION_BY") != (option.columnNames() != null)) {
                throw text.syntaxError(option, "Syntax error: PARTITION_BY, and no other option, takes (columns)");
            }
            if (option.columnNames() != null) {
                partitionBy = Identifiers.columns(option.columnNames());
            } else if (options.put(key.equalsIgnoreCase("NULL") ? "nullValue" : key, value(option)) != null) {
                throw text.syntaxError(option, "The option " + Names.quote(key) + " is given twice");
            }
        }
        return new Copy(rows(copy), StringLiterals.read(copy.path), options, partitionBy);
    }

    private static String value(CopyOptionContext option) {
        if (option.setting != null) {
            return StatementBuilder.plainText(option.setting);
        }
        return option.bare == null ? "true" : Identifiers.name(option.bare);
    }

    private LogicalPlan rows(CopyContext copy) {
        if (copy.query() != null) {
            return queries.query(copy.query());
        }
        LogicalPlan table =
                new UnresolvedRelation(Identifiers.parts(copy.qualifiedName())).at(text.origin(copy.qualifiedName()));
        List<Expression> columns = new ArrayList<>();
        for (String column : Identifiers.columns(copy.columnNames())) {
            columns.add(new UnresolvedAttribute(List.of(column)));
        }
        return columns.isEmpty() ? table : new Select(columns, table);
    }
}
