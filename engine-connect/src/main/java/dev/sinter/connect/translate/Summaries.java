package dev.sinter.connect.translate;

import dev.sinter.Column;
import dev.sinter.DataFrame;
import dev.sinter.Internals;
import dev.sinter.RowFactory;
import dev.sinter.connect.proto.HtmlString;
import dev.sinter.connect.proto.Relation;
import dev.sinter.connect.proto.Sample;
import dev.sinter.connect.proto.ShowString;
import dev.sinter.connect.proto.StatApproxQuantile;
import dev.sinter.connect.proto.StatCorr;
import dev.sinter.connect.proto.StatCov;
import dev.sinter.connect.proto.StatCrosstab;
import dev.sinter.connect.proto.StatDescribe;
import dev.sinter.connect.proto.StatFreqItems;
import dev.sinter.connect.proto.StatSampleBy;
import dev.sinter.connect.proto.StatSummary;
import dev.sinter.connect.proto.Tail;
import dev.sinter.connect.types.ProtoLiterals;
import dev.sinter.result.RowCursor;
import dev.sinter.result.ShownRows;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.StructType;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/** The relations that give an impression of their input: printed rows, samples and statistics. */
final class Summaries {
    private final Translation translation;

    Summaries(Translation translation) {
        this.translation = translation;
    }

    DataFrame show(ShowString show) {
        try (ShownRows rows = shown(show.getInput(), show.getNumRows(), show.getTruncate())) {
            return single("show_string", AtomicType.STRING, show.getVertical() ? rows.vertical() : rows.table());
        }
    }

    DataFrame html(HtmlString html) {
        try (ShownRows rows = shown(html.getInput(), html.getNumRows(), html.getTruncate())) {
            return single("html_string", AtomicType.STRING, rows.html());
        }
    }

    private ShownRows shown(Relation input, int rows, int cellLimit) {
        int shown = Math.max(0, Math.min(rows, Integer.MAX_VALUE - 1));
        try (RowCursor cursor = Internals.open(read(input).limit(shown + 1), translation.cancellation())) {
            return new ShownRows(cursor, shown, cellLimit);
        }
    }

    DataFrame tail(Tail tail) {
        DataFrame input = read(tail.getInput());
        return input.sparkSession().createDataFrame(List.of(input.tail(tail.getLimit())), input.schema());
    }

    DataFrame sample(Sample sample) {
        DataFrame input = translation.relation(sample.getInput());
        long seed = sample.hasSeed()
                ? sample.getSeed()
                : ThreadLocalRandom.current().nextLong();
        double from = sample.getLowerBound();
        double to = sample.getUpperBound();
        if (!sample.getWithReplacement() && (sample.getDeterministicOrder() || from != 0)) {
            return Internals.splitPart(input, from, to, seed);
        }
        return input.sample(sample.getWithReplacement(), to - from, seed);
    }

    DataFrame sampleBy(StatSampleBy sample) {
        DataFrame input = translation.relation(sample.getInput());
        Map<Column, Double> fractions = new LinkedHashMap<>();
        sample.getFractionsList()
                .forEach(each ->
                        fractions.put(Internals.column(ProtoLiterals.read(each.getStratum())), each.getFraction()));
        long seed = sample.hasSeed()
                ? sample.getSeed()
                : ThreadLocalRandom.current().nextLong();
        return input.stat().sampleBy(translation.column(sample.getCol(), List.of(input)), fractions, seed);
    }

    DataFrame summary(StatSummary summary) {
        return translation.relation(summary.getInput()).summary(array(summary.getStatisticsList()));
    }

    DataFrame describe(StatDescribe describe) {
        return translation.relation(describe.getInput()).describe(array(describe.getColsList()));
    }

    DataFrame crosstab(StatCrosstab table) {
        return read(table.getInput()).stat().crosstab(table.getCol1(), table.getCol2());
    }

    DataFrame frequentItems(StatFreqItems items) {
        DataFrame input = translation.relation(items.getInput());
        String[] columns = array(items.getColsList());
        return items.hasSupport()
                ? input.stat().freqItems(columns, items.getSupport())
                : input.stat().freqItems(columns);
    }

    DataFrame covariance(StatCov cov) {
        return single("cov", AtomicType.DOUBLE, read(cov.getInput()).stat().cov(cov.getCol1(), cov.getCol2()));
    }

    DataFrame correlation(StatCorr corr) {
        String method = corr.hasMethod() ? corr.getMethod() : "pearson";
        return single(
                "corr", AtomicType.DOUBLE, read(corr.getInput()).stat().corr(corr.getCol1(), corr.getCol2(), method));
    }

    DataFrame quantiles(StatApproxQuantile quantiles) {
        double[] probabilities = quantiles.getProbabilitiesList().stream()
                .mapToDouble(Double::doubleValue)
                .toArray();
        double[][] values = read(quantiles.getInput())
                .stat()
                .approxQuantile(array(quantiles.getColsList()), probabilities, quantiles.getRelativeError());
        return single(
                "approx_quantile",
                new ArrayType(new ArrayType(AtomicType.DOUBLE)),
                Arrays.stream(values)
                        .map(column -> Arrays.stream(column).boxed().toList())
                        .toList());
    }

    /** An input whose query runs now. */
    private DataFrame read(Relation input) {
        translation.preventReuse();
        return translation.relation(input);
    }

    private DataFrame single(String name, DataType type, Object value) {
        return translation
                .client()
                .session()
                .createDataFrame(List.of(RowFactory.create(value)), new StructType().add(name, type, false));
    }

    private static String[] array(List<String> names) {
        return names.toArray(String[]::new);
    }
}
