package dev.sinter.table;

import dev.sinter.SinterException;
import dev.sinter.source.SourceFilter;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.StringJoiner;

/** Filters as plans show them. */
final class FilterText {
    private FilterText() {}

    /** Such as {@code [IsNotNull(age), GreaterThan(age,10)]}. */
    static String of(List<SourceFilter> filters) {
        StringJoiner text = new StringJoiner(", ", "[", "]");
        for (SourceFilter filter : filters) {
            text.add(render(filter));
        }
        return text.toString();
    }

    private static String render(Object part) {
        if (part instanceof List<?> list) {
            StringJoiner items = new StringJoiner(",", "[", "]");
            list.forEach(item -> items.add(render(item)));
            return items.toString();
        }
        if (!(part instanceof SourceFilter)) {
            return part.toString();
        }
        StringJoiner call = new StringJoiner(",", part.getClass().getSimpleName() + "(", ")");
        for (RecordComponent component : part.getClass().getRecordComponents()) {
            try {
                call.add(render(component.getAccessor().invoke(part)));
            } catch (ReflectiveOperationException e) {
                throw SinterException.from(e);
            }
        }
        return call.toString();
    }
}
