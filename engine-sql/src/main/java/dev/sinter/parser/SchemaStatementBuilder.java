package dev.sinter.parser;

import dev.sinter.SinterException;
import dev.sinter.catalog.SchemaDefinition;
import dev.sinter.command.AlterSchema;
import dev.sinter.command.AnalyzeSchema;
import dev.sinter.command.ClearCache;
import dev.sinter.command.Command;
import dev.sinter.command.CreateSchema;
import dev.sinter.command.DescribeSchema;
import dev.sinter.command.DropSchema;
import dev.sinter.command.RefreshPath;
import dev.sinter.command.SchemaName;
import dev.sinter.command.ShowCatalogs;
import dev.sinter.command.ShowColumns;
import dev.sinter.command.ShowCurrentSchema;
import dev.sinter.command.ShowSchemas;
import dev.sinter.command.TableName;
import dev.sinter.command.UseCatalog;
import dev.sinter.command.UseSchema;
import dev.sinter.parser.grammar.SinterParser.AlterSchemaContext;
import dev.sinter.parser.grammar.SinterParser.AnalyzeSchemaContext;
import dev.sinter.parser.grammar.SinterParser.ClearCacheContext;
import dev.sinter.parser.grammar.SinterParser.CommentOnSchemaContext;
import dev.sinter.parser.grammar.SinterParser.CreateSchemaContext;
import dev.sinter.parser.grammar.SinterParser.DescribeSchemaContext;
import dev.sinter.parser.grammar.SinterParser.DropSchemaContext;
import dev.sinter.parser.grammar.SinterParser.OptionContext;
import dev.sinter.parser.grammar.SinterParser.OptionListContext;
import dev.sinter.parser.grammar.SinterParser.QualifiedNameContext;
import dev.sinter.parser.grammar.SinterParser.RefreshPathContext;
import dev.sinter.parser.grammar.SinterParser.SchemaClauseContext;
import dev.sinter.parser.grammar.SinterParser.SchemaPropertyKeyContext;
import dev.sinter.parser.grammar.SinterParser.ShowCatalogsContext;
import dev.sinter.parser.grammar.SinterParser.ShowColumnsContext;
import dev.sinter.parser.grammar.SinterParser.ShowCurrentSchemaContext;
import dev.sinter.parser.grammar.SinterParser.ShowSchemasContext;
import dev.sinter.parser.grammar.SinterParser.UseCatalogContext;
import dev.sinter.parser.grammar.SinterParser.UseSchemaContext;
import dev.sinter.parser.grammar.SinterParser.WordContext;
import dev.sinter.parser.grammar.SinterParserBaseVisitor;
import dev.sinter.text.Names;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Builds the commands about schemas and the catalog as a whole. */
final class SchemaStatementBuilder extends SinterParserBaseVisitor<Command> {
    private final SqlText text;

    SchemaStatementBuilder(SqlText text) {
        this.text = text;
    }

    @Override
    public Command visitCreateSchema(CreateSchemaContext context) {
        String comment = null;
        String location = null;
        Map<String, String> properties = Map.of();
        Set<Integer> seen = new HashSet<>();
        for (SchemaClauseContext clause : context.schemaClause()) {
            if (!seen.add(clause.start.getType())) {
                throw new SinterException("42614", clause.start.getText() + " is given twice").at(text.origin(clause));
            }
            if (clause.COMMENT() != null) {
                comment = StringLiterals.read(clause.stop);
            } else if (clause.LOCATION() != null) {
                location = location(clause.stop, context.qualifiedName());
            } else {
                expect(clause.word(), "DBPROPERTIES", "PROPERTIES");
                properties = properties(clause.optionList());
            }
        }
        return new CreateSchema(
                name(context.qualifiedName()), context.ifNotExists() != null, comment, location, properties);
    }

    @Override
    public Command visitDropSchema(DropSchemaContext context) {
        boolean cascade = context.word() != null
                && expect(context.word(), "RESTRICT", "CASCADE").equals("CASCADE");
        return new DropSchema(name(context.qualifiedName()), context.IF() != null, cascade);
    }

    @Override
    public Command visitAlterSchema(AlterSchemaContext context) {
        SchemaName name = name(context.qualifiedName());
        if (context.location != null) {
            String location = location(context.location, context.qualifiedName());
            return new AlterSchema(name, schema -> schema.withLocation(location));
        }
        expect(context.properties, "DBPROPERTIES", "PROPERTIES");
        if (context.optionList() != null) {
            Map<String, String> added = properties(context.optionList());
            return new AlterSchema(name, schema -> schema.withProperties(added));
        }
        expect(context.unset, "SET", "UNSET");
        List<String> keys = context.schemaPropertyKey().stream().map(this::key).toList();
        return new AlterSchema(name, schema -> schema.withoutProperties(keys));
    }

    @Override
    public Command visitCommentOnSchema(CommentOnSchemaContext context) {
        String comment = context.STRING() == null ? null : StringLiterals.read(context.stop);
        return new AlterSchema(name(context.qualifiedName()), schema -> schema.withComment(comment));
    }

    @Override
    public Command visitUseCatalog(UseCatalogContext context) {
        return new UseCatalog(StatementBuilder.plainText(context.stop), text.origin(context));
    }

    @Override
    public Command visitUseSchema(UseSchemaContext context) {
        return new UseSchema(name(context.qualifiedName()));
    }

    @Override
    public Command visitClearCache(ClearCacheContext context) {
        return new ClearCache();
    }

    @Override
    public Command visitRefreshPath(RefreshPathContext context) {
        return new RefreshPath(StringLiterals.read(context.stop));
    }

    @Override
    public Command visitAnalyzeSchema(AnalyzeSchemaContext context) {
        return new AnalyzeSchema(context.qualifiedName() == null ? null : name(context.qualifiedName()));
    }

    @Override
    public Command visitDescribeSchema(DescribeSchemaContext context) {
        if (context.word() != null) {
            expect(context.word(), "EXTENDED");
        }
        return new DescribeSchema(name(context.qualifiedName()), context.word() != null);
    }

    @Override
    public Command visitShowSchemas(ShowSchemasContext context) {
        SchemaName parent = context.qualifiedName() == null ? null : name(context.qualifiedName());
        return new ShowSchemas(parent, pattern(context.STRING()));
    }

    @Override
    public Command visitShowCurrentSchema(ShowCurrentSchemaContext context) {
        return new ShowCurrentSchema();
    }

    @Override
    public Command visitShowCatalogs(ShowCatalogsContext context) {
        return new ShowCatalogs(pattern(context.STRING()));
    }

    @Override
    public Command visitShowColumns(ShowColumnsContext context) {
        List<String> parts = Identifiers.parts(context.table);
        if (context.schema != null) {
            List<String> schema = Identifiers.parts(context.schema);
            if (parts.size() == 1) {
                parts.addAll(0, schema);
            } else if (!parts.get(parts.size() - 2).equalsIgnoreCase(schema.get(schema.size() - 1))) {
                throw new SinterException("42K05", Names.quote(parts) + " is not in the schema " + Names.quote(schema))
                        .at(text.origin(context.schema));
            }
        }
        return new ShowColumns(new TableName(parts, text.origin(context.table)));
    }

    private SchemaName name(QualifiedNameContext name) {
        return new SchemaName(Identifiers.parts(name), text.origin(name));
    }

    private static String pattern(@Nullable TerminalNode string) {
        return string == null ? "*" : StringLiterals.read(string.getSymbol());
    }

    private String location(Token string, QualifiedNameContext schema) {
        String location = StringLiterals.read(string);
        if (location.isEmpty()) {
            throw new SinterException("42K05", "A schema's LOCATION cannot be empty").at(text.origin(schema));
        }
        return location;
    }

    /** Unlike those of options, these keys differ by case. */
    private Map<String, String> properties(OptionListContext list) {
        Map<String, String> properties = new HashMap<>();
        for (OptionContext option : list.option()) {
            String key = key(option.key, option.word());
            if (SchemaDefinition.RESERVED_PROPERTIES.contains(key)) {
                throw text.unsupported(option, "setting the reserved property " + Names.quote(key) + " of a schema");
            }
            if (properties.put(key, StatementBuilder.plainText(option.setting)) != null) {
                throw new SinterException("23505", "The property " + Names.quote(key) + " is given twice")
                        .at(text.origin(option));
            }
        }
        return properties;
    }

    private String key(SchemaPropertyKeyContext key) {
        return key(key.key, key.word());
    }

    private static String key(@Nullable Token string, List<WordContext> words) {
        return string != null ? StringLiterals.read(string) : String.join(".", Identifiers.names(words));
    }

    /** A word in upper case, which must be one of these. */
    private String expect(WordContext word, String... allowed) {
        String found = word.getText().toUpperCase(Locale.ROOT);
        if (!List.of(allowed).contains(found)) {
            throw text.syntaxError(word, "Syntax error: expected " + String.join(" or ", allowed));
        }
        return found;
    }
}
