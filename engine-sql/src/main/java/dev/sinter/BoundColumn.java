package dev.sinter;

import dev.sinter.analysis.unresolved.Select;
import dev.sinter.analysis.unresolved.Star;
import dev.sinter.analysis.unresolved.UnresolvedAttribute;
import dev.sinter.analysis.unresolved.UnresolvedExpression;
import dev.sinter.analysis.unresolved.UnresolvedMember;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.text.Names;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** One column of a particular DataFrame. {@link Lineage} replaces it before analysis. */
final class BoundColumn extends UnresolvedExpression {
    private final Lineage owner;
    private final Attribute attribute;

    private BoundColumn(Lineage owner, Attribute attribute) {
        super(List.of());
        this.owner = owner;
        this.attribute = attribute;
    }

    /** What a name means in a DataFrame: a column, a field inside one, or with a star several of either. */
    static Column named(String name, Dataset<?> frame) {
        Expression parsed = ColumnNameParser.parse(name);
        List<String> parts = parsed instanceof Star star ? star.qualifier() : ((UnresolvedAttribute) parsed).parts();
        LogicalPlan selected = frame.analyze(new Select(List.of(parsed), frame.plan));
        if (!parts.isEmpty() && parts.get(0).matches("(?i)_+metadata") && !has(frame, parts.get(0))) {
            // The hidden column of files is no attribute of the DataFrame, so each step finds it by its name.
            return Column.of(parsed);
        }
        List<Column> columns = new ArrayList<>();
        for (Attribute result : selected.output()) {
            if (frame.plan.outputSet().contains(result)) {
                columns.add(Column.of(new BoundColumn(frame.lineage, result)));
                continue;
            }
            Column field = field(parts, selected, frame);
            columns.add((parsed instanceof Star ? field.getField(result.name()) : field).as(result.name()));
        }
        return parsed instanceof Star ? Column.of(new BoundStar(columns)) : columns.get(0);
    }

    /** The hidden column of a name, which gives way to the DataFrame's own columns by taking further underscores. */
    static Column hidden(String name, Dataset<?> frame) {
        if (!name.equalsIgnoreCase("_metadata")) {
            throw new SinterException(
                    "42703", "There is no metadata column " + Names.quote(name) + ". Did you mean `_metadata`?");
        }
        String free = name;
        while (has(frame, free)) {
            free = "_" + free;
        }
        return named(free, frame);
    }

    private static boolean has(Dataset<?> frame, String name) {
        return frame.plan.output().stream().anyMatch(column -> column.name().equalsIgnoreCase(name));
    }

    /** The columns whose whole names match a pattern between backquotes, which may follow a qualifier. */
    static Column matching(String name, Dataset<?> frame) {
        Matcher written =
                Pattern.compile("(?:([^`]+)\\.)?`(.+)`", Pattern.DOTALL).matcher(name);
        if (!written.matches()) {
            return named(name, frame);
        }
        Pattern pattern;
        try {
            pattern = Pattern.compile(written.group(2), Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
        } catch (PatternSyntaxException e) {
            throw new SinterException("22023", name + " is not a regular expression: " + e.getDescription(), e);
        }
        List<Column> columns = new ArrayList<>(
                BoundStar.expand(List.of(named(written.group(1) == null ? "*" : written.group(1) + ".*", frame))));
        columns.removeIf(column -> !pattern.matcher(
                        column.item() instanceof Alias field
                                ? field.name()
                                : column.item().sql())
                .matches());
        return Column.of(new BoundStar(columns));
    }

    /** A name's first parts are a column's, which {@code selected} reads, and the rest are fields. */
    private static Column field(List<String> parts, LogicalPlan selected, Dataset<?> frame) {
        for (Attribute root : selected.expressions().get(0).references()) {
            for (int length = parts.size(); length > 0; length--) {
                if (root.name().equalsIgnoreCase(parts.get(length - 1))
                        && Names.endsWith(root.qualifier(), parts.subList(0, length - 1))) {
                    Column field = Column.of(new BoundColumn(frame.lineage, root));
                    for (String part : parts.subList(length, parts.size())) {
                        field = field.getField(part);
                    }
                    return field;
                }
            }
        }
        throw new SinterException("42703", "The DataFrame has no column " + Names.quote(parts))
                .named("UNRESOLVED_COLUMN.WITH_SUGGESTION");
    }

    /** The column that an expression is, or is a field of. */
    static @Nullable BoundColumn rootOf(Expression value) {
        return value instanceof UnresolvedMember
                ? rootOf(value.child(0))
                : value instanceof BoundColumn column ? column : null;
    }

    /** Those that a column from {@link #named} reads, in order. */
    static List<Attribute> attributesOf(Column column) {
        return BoundStar.expand(List.of(column)).stream()
                .flatMap(each -> each.operand().collect(BoundColumn.class).stream())
                .map(BoundColumn::attribute)
                .toList();
    }

    /** A column from {@link #named} with other {@link #attributesOf attributes}, which without a holder stand bare. */
    static Column readFrom(@Nullable Dataset<?> holder, Column column, List<Attribute> attributes) {
        Iterator<Attribute> next = attributes.iterator();
        List<Column> moved = new ArrayList<>();
        for (Column each : BoundStar.expand(List.of(column))) {
            moved.add(Column.of(each.item().transformUp(node -> {
                if (!(node instanceof BoundColumn)) {
                    return node;
                }
                return holder == null ? next.next() : new BoundColumn(holder.lineage, next.next());
            })));
        }
        return column.item() instanceof BoundStar ? Column.of(new BoundStar(moved)) : moved.get(0);
    }

    static @Nullable Attribute successor(Dataset<?> earlier, Attribute column, Dataset<?> later) {
        Set<Attribute> present = later.plan.outputSet();
        return present.contains(column)
                ? column
                : later.lineage.successors(new BoundColumn(earlier.lineage, column)).stream()
                        .filter(present::contains)
                        .findFirst()
                        .orElse(null);
    }

    Lineage owner() {
        return owner;
    }

    Attribute attribute() {
        return attribute;
    }

    @Override
    protected List<?> properties() {
        return List.of(owner, attribute);
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return this;
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return attribute.name();
    }
}
