package dev.sinter.parser;

import dev.sinter.SinterException;
import dev.sinter.catalog.ColumnNotes;
import dev.sinter.parser.grammar.SinterParser;
import dev.sinter.parser.grammar.SinterParser.ArrayTypeContext;
import dev.sinter.parser.grammar.SinterParser.IntervalTypeContext;
import dev.sinter.parser.grammar.SinterParser.MapTypeContext;
import dev.sinter.parser.grammar.SinterParser.NamedTypeContext;
import dev.sinter.parser.grammar.SinterParser.StructFieldContext;
import dev.sinter.parser.grammar.SinterParser.StructTypeContext;
import dev.sinter.parser.grammar.SinterParser.TypeContext;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.text.Names;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DayTimeIntervalType;
import dev.sinter.types.Field;
import dev.sinter.types.MapType;
import dev.sinter.types.Schema;
import dev.sinter.types.StructType;
import dev.sinter.types.TextLimit;
import dev.sinter.types.YearMonthIntervalType;
import dev.sinter.types.ops.TypeOps;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.antlr.v4.runtime.tree.TerminalNode;

/** Builds data types. */
final class TypeBuilder {
    private static final Set<String> BOUNDED_STRINGS = Set.of("char", "character", "varchar");

    private final SqlText text;
    private final boolean keepsNotNull;

    TypeBuilder(SqlText text) {
        this(text, false);
    }

    /** {@code keepsNotNull} is for a schema, which only describes the fields of structs. A table would not enforce them. */
    TypeBuilder(SqlText text, boolean keepsNotNull) {
        this.text = text;
        this.keepsNotNull = keepsNotNull;
    }

    /** A table's column, which keeps the length of char(n) and varchar(n). */
    Field column(String name, TypeContext context, boolean nullable) {
        if (context instanceof NamedTypeContext named && BOUNDED_STRINGS.contains(Identifiers.lowerCase(named))) {
            DataType type = castTarget(named);
            boolean padded = !Identifiers.lowerCase(named).equals("varchar");
            return new Field(name, type, nullable, new TextLimit(parameter(named.NUMBER(), 0), padded));
        }
        return new Field(name, type(context), nullable);
    }

    /** A struct whose fields are declared as a table's columns. */
    StructType columns(StructTypeContext struct) {
        List<Field> columns = new ArrayList<>();
        for (StructFieldContext field : struct.structField()) {
            columns.add(column(Identifiers.name(field.word()), field.type(), field.NOT() == null));
        }
        Map<List<String>, String> comments = new HashMap<>();
        addComments(struct, List.of(), comments);
        return new ColumnNotes(comments, Map.of()).describing(new Schema(columns));
    }

    /** Gathers the comments on the fields within a type, by their paths as {@link ColumnNotes} keeps them. */
    static void addComments(TypeContext type, List<String> path, Map<List<String>, String> comments) {
        if (type instanceof StructTypeContext struct) {
            for (StructFieldContext field : struct.structField()) {
                List<String> inner = LogicalPlan.concat(path, List.of(Identifiers.name(field.word())));
                if (field.COMMENT() != null) {
                    comments.put(ColumnNotes.key(inner), StringLiterals.read(field.STRING()));
                }
                addComments(field.type(), inner, comments);
            }
        } else if (type instanceof ArrayTypeContext array) {
            addComments(array.type(), LogicalPlan.concat(path, List.of("element")), comments);
        } else if (type instanceof MapTypeContext map) {
            addComments(map.type(0), LogicalPlan.concat(path, List.of("key")), comments);
            addComments(map.type(1), LogicalPlan.concat(path, List.of("value")), comments);
        }
    }

    /** A type where a string's length would have to be enforced. */
    DataType type(TypeContext context) {
        return build(context, false);
    }

    /** The target of a cast, where Spark reads char(n) and varchar(n) as string. */
    DataType castTarget(TypeContext context) {
        return build(context, true);
    }

    private DataType build(TypeContext context, boolean inCast) {
        try {
            if (context instanceof NamedTypeContext named) {
                return named(named, inCast);
            }
            if (context instanceof ArrayTypeContext array) {
                return new ArrayType(build(array.type(), inCast));
            }
            if (context instanceof MapTypeContext map) {
                return new MapType(build(map.type(0), inCast), build(map.type(1), inCast));
            }
            if (context instanceof StructTypeContext struct) {
                List<Field> fields = new ArrayList<>();
                for (StructFieldContext field : struct.structField()) {
                    if (field.NOT() != null && !inCast && !keepsNotNull) {
                        throw SinterException.unsupported("NOT NULL on the field of a struct");
                    }
                    fields.add(new Field(
                            Identifiers.name(field.word()),
                            build(field.type(), inCast),
                            !keepsNotNull || field.NOT() == null));
                }
                return new StructType(fields);
            }
            if (context instanceof IntervalTypeContext interval) {
                return interval(interval.TIME_UNIT());
            }
            throw SinterException.unsupported("the type " + Identifiers.lowerCase(context));
        } catch (SinterException e) {
            throw e.at(text.origin(context));
        }
    }

    private static DataType named(NamedTypeContext context, boolean inCast) {
        String name = Identifiers.lowerCase(context)
                + (context.ZONE() == null
                        ? ""
                        : context.WITH() == null ? " without time zone" : " with local time zone");
        List<TerminalNode> parameters = context.NUMBER();
        if (context.COLLATE() != null) {
            if (!name.equals("string") && !BOUNDED_STRINGS.contains(name)) {
                throw new SinterException("42601", "Syntax error: only a string has a collation")
                        .named("PARSE_SYNTAX_ERROR");
            }
            checkCollation(context.word());
        }
        if (BOUNDED_STRINGS.contains(name)) {
            if (parameters.size() != 1) {
                throw new SinterException("42K01", "The type " + name + " needs a length, as in " + name + "(10)")
                        .named("DATATYPE_MISSING_SIZE");
            }
            if (!inCast) {
                throw SinterException.unsupported(name + "(n) other than as a whole column or in a cast; use string");
            }
            return AtomicType.STRING;
        }
        DataType type = TypeOps.named(name);
        if (type == null) {
            throw new SinterException("42704", "There is no type named " + Names.quote(name))
                    .named("UNSUPPORTED_DATATYPE", "typeName", name);
        }
        return parameters.isEmpty() ? type : withParameters(type, name, parameters);
    }

    /** Strings are compared by their bytes. */
    static void checkCollation(SinterParser.WordContext collation) {
        if (!Identifiers.lowerCase(collation).equals("utf8_binary")) {
            throw SinterException.unsupported("collations, such as " + Names.quote(Identifiers.name(collation)));
        }
    }

    private static DataType withParameters(DataType type, String name, List<TerminalNode> parameters) {
        List<Integer> numbers = new ArrayList<>();
        for (int i = 0; i < parameters.size(); i++) {
            numbers.add(parameter(parameters, i));
        }
        DataType sized = TypeOps.of(type).withParameters(type, numbers);
        if (sized == null) {
            throw new SinterException("42601", "Syntax error: too many parameters for the type " + name)
                    .named("PARSE_SYNTAX_ERROR");
        }
        return sized;
    }

    private static int parameter(List<TerminalNode> parameters, int index) {
        String digits = parameters.get(index).getText();
        try {
            return Integer.parseInt(digits);
        } catch (NumberFormatException e) {
            throw new SinterException("42601", "Syntax error: " + digits + " is not a number of digits", e)
                    .named("PARSE_SYNTAX_ERROR");
        }
    }

    private static DataType interval(List<TerminalNode> units) {
        if (units.isEmpty()) {
            return AtomicType.INTERVAL;
        }
        String start = LiteralBuilder.unit(units.get(0));
        String end = LiteralBuilder.unit(units.get(units.size() - 1));
        int gap = units.size() - 1;
        List<String> months = List.of("year", "month");
        if (months.contains(start) && months.indexOf(end) >= months.indexOf(start) + gap) {
            return new YearMonthIntervalType(
                    YearMonthIntervalType.Unit.valueOf(start.toUpperCase(Locale.ROOT)),
                    YearMonthIntervalType.Unit.valueOf(end.toUpperCase(Locale.ROOT)));
        }
        List<String> times = List.of("day", "hour", "minute", "second");
        if (times.contains(start) && times.indexOf(end) >= times.indexOf(start) + gap) {
            return new DayTimeIntervalType(
                    DayTimeIntervalType.Unit.valueOf(start.toUpperCase(Locale.ROOT)),
                    DayTimeIntervalType.Unit.valueOf(end.toUpperCase(Locale.ROOT)));
        }
        throw new SinterException(
                        "42601", "Syntax error: an interval's fields run from YEAR to MONTH, or from DAY to SECOND")
                .named("PARSE_SYNTAX_ERROR");
    }
}
