package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.UnresolvedFile;
import dev.sinter.analysis.unresolved.UnresolvedRelation;
import dev.sinter.analysis.unresolved.UnresolvedVersion;
import dev.sinter.analysis.unresolved.UnresolvedVersion.Kind;
import dev.sinter.cast.Casts;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.context.Settings;
import dev.sinter.datetime.Times;
import dev.sinter.expression.CurrentTime;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.plan.TableRelation;
import dev.sinter.table.Table;
import dev.sinter.table.TimeTravel;
import dev.sinter.text.Names;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Resolves time travel, DESCRIBE HISTORY and DESCRIBE DETAIL, all of which the table itself answers. */
final class VersionResolver {
    private VersionResolver() {}

    static Relation resolve(UnresolvedVersion asked, AnalysisContext environment) {
        NamedFiles files = environment.files();
        files.dependsOnOutside();
        CatalogEntry entry = null;
        Table table = null;
        String name;
        if (asked.child(0) instanceof UnresolvedFile file) {
            table = files.open(file.format(), file.path(), file.options());
            name = NamedFiles.nameOf(file.path());
        } else {
            List<String> parts = ((UnresolvedRelation) asked.child(0)).name();
            name = parts.get(parts.size() - 1);
            if (TableResolver.isPath(parts, environment)) {
                table = files.open(Names.key(parts.get(0)), name, Map.of());
                name = NamedFiles.nameOf(name);
            } else if (parts.size() > 1 || CommonTable.read(name, environment) == null) {
                entry = TableResolver.find(parts, environment);
                table = entry.table();
            }
        }
        Table found = table == null ? null : ask(table, asked, environment);
        if (found == null) {
            String feature =
                    asked.value() == null ? "DESCRIBE " + asked.kind() : "time travel (" + asked.kind() + " AS OF)";
            throw SinterException.unsupported(feature + " for " + Names.quote(name)
                    + (table != null && !table.isReadableHere()
                            ? ", which only Spark can read"
                            : ", which keeps no versions. Delta tables at a path and the tables of a database do"));
        }
        List<String> qualifier = entry == null || asked.value() == null ? List.of() : entry.qualifiedName();
        return files.withMetadata(
                Relation.of(new TableRelation(name, found, TableResolver.columns(found.schema(), qualifier))));
    }

    private static @Nullable Table ask(Table table, UnresolvedVersion asked, AnalysisContext environment) {
        Settings reader = environment.files().reader();
        Expression value = asked.value();
        if (value == null) {
            return asked.kind() == Kind.HISTORY
                    ? table.history(reader, environment.cancellation())
                    : table.detail(reader, environment.cancellation());
        }
        TimeTravel time = asked.kind() == Kind.VERSION ? version(value, environment) : time(value, environment);
        return table.asOf(time, reader, environment.cancellation());
    }

    private static TimeTravel version(Expression written, AnalysisContext environment) {
        Literal value =
                Constants.evaluate(ParameterTyping.expecting(written, AtomicType.LONG), "A version", environment);
        if (value.isNull() || !(value.type().isIntegral() || value.type() == AtomicType.STRING)) {
            throw new SinterException("42K0E", "A version must be a whole number, not " + value).at(written.origin());
        }
        return value.type().isIntegral()
                ? TimeTravel.toVersion(value.value().low)
                : TimeTravel.toVersion(value.value().string());
    }

    /** The clock is read now, since the time decides which columns the table has. */
    private static TimeTravel time(Expression written, AnalysisContext environment) {
        long now = Times.now();
        Expression time = ExpressionResolver.resolve(
                        ParameterTyping.expecting(written, AtomicType.TIMESTAMP), Scope.of(environment))
                .transformUp(node -> node instanceof CurrentTime clock ? clock.valueAt(now) : node);
        DataType type = time.type();
        SinterException cause = null;
        if (time.foldable()
                && (type == AtomicType.STRING
                        || type == AtomicType.DATE
                        || type == AtomicType.TIMESTAMP
                        || type == AtomicType.TIMESTAMP_NTZ)) {
            try {
                Literal value = Constants.fold(
                        Casts.to(time, AtomicType.TIMESTAMP, environment.zone()), environment.cancellation());
                if (!value.isNull()) {
                    return TimeTravel.toTime(value.value().low);
                }
            } catch (SinterException e) {
                environment.cancellation().check();
                cause = e;
            }
        }
        throw new SinterException(
                        "42K0E",
                        "The time to travel to must be a constant timestamp, which " + written.sql() + " is not",
                        cause)
                .at(written.origin());
    }
}
