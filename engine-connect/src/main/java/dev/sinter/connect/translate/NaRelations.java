package dev.sinter.connect.translate;

import dev.sinter.DataFrame;
import dev.sinter.DataFrameNaFunctions;
import dev.sinter.SinterException;
import dev.sinter.connect.proto.Expression;
import dev.sinter.connect.proto.NADrop;
import dev.sinter.connect.proto.NAFill;
import dev.sinter.connect.proto.NAReplace;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The relations of {@code df.na}. */
final class NaRelations {
    private final Translation translation;

    NaRelations(Translation translation) {
        this.translation = translation;
    }

    DataFrame fill(NAFill fill) {
        DataFrameNaFunctions missing = translation.relation(fill.getInput()).na();
        if (fill.getValuesCount() == 1) {
            String[] columns = namedOrAll(fill.getColsList());
            Object value = value(fill.getValues(0));
            if (value instanceof String text) {
                return missing.fill(text, columns);
            } else if (value instanceof Boolean truth) {
                return missing.fill(truth, columns);
            } else if (value instanceof Double number) {
                return missing.fill(number.doubleValue(), columns);
            } else if (value instanceof Number number) {
                return missing.fill(number.longValue(), columns);
            }
        }
        if (fill.getValuesCount() < 2 || fill.getValuesCount() != fill.getColsCount()) {
            throw new SinterException("22023", "fill takes one value that is not NULL, or one for each column");
        }
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        for (int i = 0; i < fill.getColsCount(); i++) {
            values.put(fill.getCols(i), value(fill.getValues(i)));
        }
        return missing.fill(values);
    }

    DataFrame drop(NADrop drop) {
        DataFrameNaFunctions missing = translation.relation(drop.getInput()).na();
        String[] columns = drop.getColsList().toArray(String[]::new);
        if (columns.length == 0) {
            return drop.hasMinNonNulls() ? missing.drop(drop.getMinNonNulls()) : missing.drop();
        }
        return drop.hasMinNonNulls() ? missing.drop(drop.getMinNonNulls(), columns) : missing.drop(columns);
    }

    DataFrame replace(NAReplace replace) {
        Map<@Nullable Object, @Nullable Object> replacements = new LinkedHashMap<>();
        replace.getReplacementsList()
                .forEach(pair -> replacements.put(value(pair.getOldValue()), value(pair.getNewValue())));
        return translation.relation(replace.getInput()).na().replace(namedOrAll(replace.getColsList()), replacements);
    }

    private static String[] namedOrAll(List<String> columns) {
        return columns.isEmpty() ? new String[] {"*"} : columns.toArray(String[]::new);
    }

    private static @Nullable Object value(Expression.Literal literal) {
        return switch (literal.getLiteralTypeCase()) {
            case NULL -> null;
            case BOOLEAN -> literal.getBoolean();
            case STRING -> literal.getString();
            case BYTE -> literal.getByte();
            case SHORT -> literal.getShort();
            case INTEGER -> literal.getInteger();
            case LONG -> literal.getLong();
            case FLOAT -> (double) literal.getFloat();
            case DOUBLE -> literal.getDouble();
            default ->
                throw new SinterException(
                        "22023", "Expected a number, a string or a boolean, not a " + literal.getLiteralTypeCase());
        };
    }
}
