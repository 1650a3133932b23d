package dev.sinter.planner;

import dev.sinter.expression.And;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Call;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Facts;
import dev.sinter.expression.In;
import dev.sinter.expression.IsNotNull;
import dev.sinter.expression.IsNull;
import dev.sinter.expression.Literal;
import dev.sinter.expression.LiteralSet;
import dev.sinter.expression.Not;
import dev.sinter.physical.FilterExec;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.physical.scan.FileScanExec;
import dev.sinter.physical.scan.InMemoryScanExec;
import dev.sinter.physical.scan.SourceScanExec;
import dev.sinter.plan.Filter;
import dev.sinter.plan.Scan;
import dev.sinter.source.FilterableSource;
import dev.sinter.source.SourceFilter;
import dev.sinter.storage.Dictionary;
import dev.sinter.storage.FileSource;
import dev.sinter.storage.ScanColumn;
import dev.sinter.storage.ScanFilter;
import dev.sinter.storage.StoredStrings;
import dev.sinter.storage.TableSnapshot;
import dev.sinter.types.AtomicType;
import dev.sinter.types.Layout;
import dev.sinter.vector.BytesPredicate;
import dev.sinter.vector.Ordering;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Plans a scan and the filter directly above it, of which it hands the source all that it can test. */
final class ScanPlanner {
    private final Planner planner;
    private final Scan scan;
    private final Map<Attribute, ScanColumn> stored = new HashMap<>();
    /** The stored column behind each expression that a kernel can test. */
    private final Map<Expression, ScanColumn> testable = new HashMap<>();

    private final List<InMemoryScanExec.Pushed> pushed = new ArrayList<>();

    private Expression logicalCondition = Literal.TRUE;
    private List<Expression> lowered = List.of();

    ScanPlanner(Planner planner, Scan scan) {
        this.planner = planner;
        this.scan = scan;
    }

    Planned plan(Expression condition, Set<Attribute> required) {
        if (scan.source() instanceof FileSource files) {
            return pushInto(files, condition, required);
        }
        if (scan.source() instanceof FilterableSource source) {
            return pushInto(source, condition, required);
        }
        if (!(scan.source() instanceof TableSnapshot table)) {
            Planned file = Planned.plain(new SourceScanExec(scan));
            return filtered(file, conjuncts(condition, planner.lower(condition, file)));
        }
        Map<Attribute, Expression> columns = new HashMap<>();
        Map<Attribute, Domain> domains = new HashMap<>();
        Set<Attribute> output = new LinkedHashSet<>();
        Attribute rowId = new Attribute("row", AtomicType.LONG);
        for (int i = 0; i < scan.output().size(); i++) {
            Attribute logical = scan.output().get(i);
            StoredStrings strings = StoredStrings.of(table, scan.ordinals().get(i));
            if (strings != null) {
                Expression fetched = LateStrings.fetched(rowId, strings, logical);
                columns.put(logical, fetched);
                testable.put(fetched, new ScanColumn(scan.ordinals().get(i), false));
                stored.put(rowId, ScanColumn.ROW_ID);
                domains.put(rowId, new Domain(0, strings.maxRowId(), false));
                if (required.contains(logical)) {
                    output.add(rowId);
                }
                continue;
            }
            Dictionary dictionary = table.dictionary(scan.ordinals().get(i));
            Attribute physical = dictionary == null ? logical : new Attribute(logical.name(), AtomicType.INT);
            Domain domain = scan.facts().of(logical);
            stored.put(physical, new ScanColumn(scan.ordinals().get(i), dictionary != null));
            columns.put(
                    logical, dictionary == null ? logical : CodedStrings.decoded(physical, dictionary, logical.type()));
            domains.put(
                    physical, dictionary == null ? domain : new Domain(0, dictionary.size() - 1, domain.nullable()));
            if (required.contains(logical)) {
                output.add(physical);
            }
        }
        testable.putAll(stored);
        testable.remove(rowId);
        Facts facts = new Facts(domains);
        List<Expression> rest = new ArrayList<>();
        for (Expression conjunct : conjuncts(condition, planner.lower(condition, columns, facts, table::rowCount))) {
            ScanFilter filter = filterFor(conjunct, false);
            if (filter != null) {
                push(conjunct, filter);
            } else {
                rest.add(conjunct);
                conjunct.addReferences(output);
            }
        }
        PhysicalPlan plan = new InMemoryScanExec(scan.name(), table, stored, facts, pushed, List.copyOf(output));
        return filtered(new Planned(plan, columns), rest);
    }

    private Planned pushInto(FileSource files, Expression condition, Set<Attribute> required) {
        Map<Attribute, Integer> ordinals = new HashMap<>();
        Map<Attribute, Expression> columns = new HashMap<>();
        Set<Attribute> output = new LinkedHashSet<>();
        for (int i = 0; i < scan.output().size(); i++) {
            Attribute column = scan.output().get(i);
            ordinals.put(column, scan.ordinals().get(i));
            columns.put(column, column);
            testable.put(column, new ScanColumn(scan.ordinals().get(i), false));
            if (required.contains(column)) {
                output.add(column);
            }
        }
        SourceFilters translator = new SourceFilters(scan);
        List<SourceFilter> shown = new ArrayList<>();
        List<Expression> rest = new ArrayList<>();
        Facts facts = scan.facts();
        for (Expression conjunct : conjuncts(condition, planner.lower(condition, columns, facts, files::rowCount))) {
            ScanFilter filter = filterFor(conjunct, false);
            if (filter != null) {
                push(conjunct, filter);
                SourceFilter text = translator.translate(conjunct);
                if (text != null) {
                    shown.add(text);
                }
            }
            ScanFilter implied = filter == null ? WallClockBounds.impliedBy(conjunct, ordinals) : null;
            if (implied != null) {
                push(conjunct, implied);
            }
            if (filter != null && files.handles(filter)) {
                facts = facts.where(conjunct);
            } else {
                rest.add(conjunct);
                conjunct.addReferences(output);
            }
        }
        List<ScanFilter> filters = new ArrayList<>();
        for (InMemoryScanExec.Pushed each : pushed) {
            filters.add(each.filter());
        }
        Map<Integer, Dictionary> coded = new HashMap<>();
        List<Attribute> physical = new ArrayList<>();
        for (Attribute column : output) {
            int ordinal = Objects.requireNonNull(ordinals.get(column));
            // Listing a column's strings takes a look at each of its chunks, which only grouping repays.
            Dictionary dictionary = column.type() == AtomicType.STRING && planner.groupsBy(column)
                    ? files.dictionary(ordinal, planner.context())
                    : null;
            if (dictionary == null) {
                physical.add(column);
                continue;
            }
            Attribute code = new Attribute(column.name(), AtomicType.INT);
            Expression decoded = CodedStrings.decoded(code, dictionary, column.type());
            Domain domain = new Domain(0, dictionary.size() - 1, facts.nullable(column));
            facts = facts.and(new Facts(Map.of(code, domain)));
            physical.add(code);
            ordinals.put(code, ordinal);
            coded.put(ordinal, dictionary);
            columns.put(column, decoded);
            rest.replaceAll(conjunct -> conjunct.transformUp(node -> node.equals(column) ? decoded : node));
        }
        PhysicalPlan plan = new FileScanExec(files, ordinals, coded, facts, filters, shown, physical);
        return filtered(new Planned(plan, columns), rest);
    }

    /** A column that only handled filters test is not read. */
    private Planned pushInto(FilterableSource source, Expression condition, Set<Attribute> required) {
        SourceFilters translator = new SourceFilters(scan);
        List<SourceFilter> filters = new ArrayList<>();
        List<Expression> rest = new ArrayList<>();
        Set<Attribute> read = new HashSet<>(required);
        for (Expression conjunct :
                conjuncts(condition, planner.lower(condition, Planned.plain(new SourceScanExec(scan))))) {
            SourceFilter filter = translator.translate(conjunct);
            if (filter != null) {
                filters.add(filter);
            }
            if (filter == null || !source.handles(filter)) {
                rest.add(conjunct);
                conjunct.addReferences(read);
            }
        }
        List<Integer> ordinals = new ArrayList<>();
        List<Attribute> columns = new ArrayList<>();
        for (int i = 0; i < scan.output().size(); i++) {
            if (read.contains(scan.output().get(i))) {
                ordinals.add(scan.ordinals().get(i));
                columns.add(scan.output().get(i));
            }
        }
        Scan narrowed = new Scan(scan.name(), source, ordinals, columns);
        return filtered(Planned.plain(new SourceScanExec(narrowed, List.copyOf(filters))), rest);
    }

    private List<Expression> conjuncts(Expression logical, Expression physical) {
        logicalCondition = logical;
        lowered = And.conjunctsOf(physical);
        return lowered;
    }

    private Planned filtered(Planned input, List<Expression> rest) {
        if (rest.isEmpty()) {
            return input;
        }
        input.plan().expect(() -> rowsBefore(rest));
        return input.over(new FilterExec(And.of(rest), input.plan()));
    }

    /** The estimate for the scan with the conditions that its source tests, if they can be told from the rest. */
    private double rowsBefore(List<Expression> rest) {
        List<Expression> logical = And.conjunctsOf(logicalCondition);
        List<Expression> tested = new ArrayList<>();
        for (int i = 0; logical.size() == lowered.size() && i < logical.size(); i++) {
            if (!rest.contains(lowered.get(i))) {
                tested.add(logical.get(i));
            }
        }
        return planner.estimator()
                .rows(
                        tested.isEmpty() || rest.size() + tested.size() != logical.size()
                                ? scan
                                : new Filter(And.of(tested), scan));
    }

    /** Two bounds on one column become one range, which costs no more than either. */
    private void push(Expression conjunct, ScanFilter filter) {
        for (int i = 0; filter instanceof ScanFilter.IntegerRange range && i < pushed.size(); i++) {
            if (pushed.get(i).filter() instanceof ScanFilter.IntegerRange other && other.ordinal() == range.ordinal()) {
                ScanFilter both = new ScanFilter.IntegerRange(
                        range.ordinal(), Math.max(range.min(), other.min()), Math.min(range.max(), other.max()));
                pushed.set(
                        i,
                        new InMemoryScanExec.Pushed(And.of(List.of(pushed.get(i).condition(), conjunct)), both));
                return;
            }
        }
        pushed.add(new InMemoryScanExec.Pushed(conjunct, filter));
    }

    private @Nullable ScanFilter filterFor(Expression test, boolean negated) {
        if (test instanceof Not) {
            return filterFor(test.child(0), !negated);
        }
        if (test instanceof Comparison comparison
                && comparison.left() instanceof Literal
                && testable.containsKey(comparison.right())) {
            return filterFor(
                    new Comparison(comparison.operator().flipped(), comparison.right(), comparison.left()), negated);
        }
        Expression subject = test.children().isEmpty() ? test : test.child(0);
        ScanColumn column = testable.get(subject);
        if (column == null) {
            return null;
        }
        int ordinal = column.ordinal();
        Layout layout = subject.type().layout();
        if (test instanceof Attribute) {
            return new ScanFilter.IntegerRange(ordinal, negated ? 0 : 1, negated ? 0 : 1);
        }
        if (test instanceof IsNull || test instanceof IsNotNull) {
            return (test instanceof IsNull) != negated
                    ? new ScanFilter.IsNull(ordinal)
                    : new ScanFilter.IsNotNull(ordinal);
        }
        if (test instanceof In in) {
            LiteralSet set = in.literals();
            if (set == null || (negated && set.hasNull())) {
                return null;
            }
            if (layout == Layout.BYTES) {
                return new ScanFilter.Text(ordinal, set, negated);
            }
            return layout.isInteger() ? new ScanFilter.OnIntegers(ordinal, set, negated) : null;
        }
        BytesPredicate text =
                test instanceof Call call && call.function() instanceof CodedStrings.EntryPredicate entries
                        ? entries.predicate()
                        : CodedStrings.predicateOf(test);
        if (text != null) {
            return new ScanFilter.Text(ordinal, text, negated);
        }
        return test instanceof Comparison comparison && comparison.propagatesNull(0) && !negated
                ? filterFor(comparison, ordinal, layout)
                : null;
    }

    private @Nullable ScanFilter filterFor(Comparison comparison, int ordinal, Layout layout) {
        Comparison.Operator operator = comparison.operator();
        ScanColumn other = testable.get(comparison.right());
        if (other != null) {
            return layout.isInteger() && !other.codes()
                    ? new ScanFilter.ColumnComparison(ordinal, operator, other.ordinal())
                    : null;
        }
        boolean real = layout == Layout.FLOAT || layout == Layout.DOUBLE;
        if (!(comparison.right() instanceof Literal literal) || literal.isNull() || !(real || layout.isInteger())) {
            return null;
        }
        if (operator == Comparison.Operator.NOT_EQUAL) {
            return real
                    ? null
                    : new ScanFilter.OnIntegers(ordinal, new LiteralSet(literal.type(), List.of(literal)), true);
        }
        long value = real ? Ordering.sortableBits(literal.value().real) : literal.value().low;
        if (value == Long.MIN_VALUE || value == Long.MAX_VALUE) {
            return null;
        }
        long min = operator.holds(-1) ? Long.MIN_VALUE : operator.holds(0) ? value : value + 1;
        long max = operator.holds(1) ? Long.MAX_VALUE : operator.holds(0) ? value : value - 1;
        return real ? new ScanFilter.DoubleRange(ordinal, min, max) : new ScanFilter.IntegerRange(ordinal, min, max);
    }
}
