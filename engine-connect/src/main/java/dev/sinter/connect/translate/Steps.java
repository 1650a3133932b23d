package dev.sinter.connect.translate;

import dev.sinter.Column;
import dev.sinter.DataFrame;
import dev.sinter.Functions;
import dev.sinter.Internals;
import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.UnresolvedTableFunction;
import dev.sinter.connect.proto.Deduplicate;
import dev.sinter.connect.proto.Drop;
import dev.sinter.connect.proto.Expression;
import dev.sinter.connect.proto.Filter;
import dev.sinter.connect.proto.Hint;
import dev.sinter.connect.proto.Limit;
import dev.sinter.connect.proto.Offset;
import dev.sinter.connect.proto.Project;
import dev.sinter.connect.proto.Sort;
import dev.sinter.connect.proto.SubqueryAlias;
import dev.sinter.connect.proto.ToDF;
import dev.sinter.connect.proto.ToSchema;
import dev.sinter.connect.proto.UnresolvedTableValuedFunction;
import dev.sinter.connect.proto.WithColumns;
import dev.sinter.connect.proto.WithColumnsRenamed;
import dev.sinter.connect.types.ProtoTypes;
import dev.sinter.plan.LocalRelation;
import dev.sinter.text.Names;
import dev.sinter.types.Metadata;
import dev.sinter.types.StructType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The relations that make rows, or choose the rows and columns of one input. */
final class Steps {
    private final Translation translation;

    Steps(Translation translation) {
        this.translation = translation;
    }

    DataFrame tableFunction(UnresolvedTableValuedFunction call) {
        return translation.source(new UnresolvedTableFunction(
                call.getFunctionName(),
                call.getArgumentsList().stream()
                        .map(argument -> Internals.operand(translation.column(argument, List.of())))
                        .toList()));
    }

    DataFrame project(Project project) {
        DataFrame input = project.hasInput()
                ? translation.relation(project.getInput())
                : translation.source(LocalRelation.oneRow());
        return input.select(translation.columns(project.getExpressionsList(), input));
    }

    DataFrame filter(Filter filter) {
        DataFrame input = translation.relation(filter.getInput());
        return input.filter(translation.column(filter.getCondition(), List.of(input)));
    }

    /** Sorting all rows also sorts each partition. */
    DataFrame sort(Sort sort) {
        DataFrame input = translation.relation(sort.getInput());
        List<Expression> keys = sort.getOrderList().stream()
                .map(key -> Expression.newBuilder().setSortOrder(key).build())
                .toList();
        return input.orderBy(translation.columns(keys, input));
    }

    DataFrame limit(Limit limit) {
        return translation.relation(limit.getInput()).limit(limit.getLimit());
    }

    DataFrame offset(Offset offset) {
        return translation.relation(offset.getInput()).offset(offset.getOffset());
    }

    DataFrame alias(SubqueryAlias alias) {
        if (alias.getQualifierCount() > 0) {
            throw SinterException.unsupported("an alias with a qualifier");
        }
        return translation.relation(alias.getInput()).as(alias.getAlias());
    }

    DataFrame withColumns(WithColumns with) {
        DataFrame input = translation.relation(with.getInput());
        Map<String, Column> values = new LinkedHashMap<>();
        for (Expression.Alias alias : with.getAliasesList()) {
            if (alias.getNameCount() != 1) {
                throw new SinterException("42601", "A new column has one name, not " + alias.getNameList());
            }
            if (values.put(alias.getName(0), translation.column(alias.getExpr(), List.of(input))) != null) {
                throw new SinterException(
                        "42711", "withColumns got two columns named " + Names.quote(alias.getName(0)));
            }
        }
        DataFrame result = input.withColumns(values);
        for (Expression.Alias alias : with.getAliasesList()) {
            if (!alias.getMetadata().isEmpty()) {
                result = result.withMetadata(alias.getName(0), Metadata.fromJson(alias.getMetadata()));
            }
        }
        return result;
    }

    @SuppressWarnings("deprecation") // Clients before 4.0 send a map.
    DataFrame rename(WithColumnsRenamed rename) {
        Map<String, String> names = new LinkedHashMap<>(rename.getRenameColumnsMapMap());
        rename.getRenamesList().forEach(each -> names.putIfAbsent(each.getColName(), each.getNewColName()));
        return translation.relation(rename.getInput()).withColumnsRenamed(names);
    }

    DataFrame renameAll(ToDF names) {
        return translation
                .relation(names.getInput())
                .toDF(names.getColumnNamesList().toArray(String[]::new));
    }

    DataFrame toSchema(ToSchema step) {
        if (!(ProtoTypes.read(step.getSchema()) instanceof StructType schema)) {
            throw new SinterException("42K09", "to() takes a struct of columns");
        }
        return translation.relation(step.getInput()).to(schema);
    }

    DataFrame drop(Drop drop) {
        DataFrame input = translation.relation(drop.getInput());
        List<Column> columns = new ArrayList<>();
        for (Expression column : drop.getColumnsList()) {
            if (column.hasAlias() || column.hasUnresolvedStar()) {
                // As in Spark, these are none of the input's columns.
                continue;
            }
            try {
                Column dropped = translation.column(column, List.of(input));
                // Unlike a string, a column must mean only one.
                input.select(dropped);
                columns.add(dropped);
            } catch (SinterException e) {
                // What has gone already need not be dropped.
                if (!e.sqlState().equals("42703")) {
                    throw e;
                }
            }
        }
        DataFrame rest = columns.isEmpty()
                ? input
                : input.drop(columns.get(0), columns.subList(1, columns.size()).toArray(Column[]::new));
        return drop.getColumnNamesCount() == 0
                ? rest
                : rest.drop(drop.getColumnNamesList().toArray(String[]::new));
    }

    DataFrame deduplicate(Deduplicate step) {
        if (step.getWithinWatermark()) {
            throw SinterException.unsupported("dropDuplicatesWithinWatermark, which is for streaming");
        } else if (step.getAllColumnsAsKeys() == (step.getColumnNamesCount() > 0)) {
            throw new SinterException("42613", "dropDuplicates takes either some columns or all");
        }
        DataFrame input = translation.relation(step.getInput());
        return step.getAllColumnsAsKeys()
                ? input.distinct()
                : input.dropDuplicates(step.getColumnNamesList().toArray(String[]::new));
    }

    DataFrame hint(Hint hint) {
        DataFrame input = translation.relation(hint.getInput());
        Object[] parameters = hint.getParametersList().stream()
                .map(parameter -> parameter.getLiteral().hasString()
                        ? Functions.col(parameter.getLiteral().getString())
                        : translation.column(parameter, List.of(input)))
                .toArray();
        return input.hint(hint.getName(), parameters);
    }
}
