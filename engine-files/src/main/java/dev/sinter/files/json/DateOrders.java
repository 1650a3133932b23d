package dev.sinter.files.json;

import dev.sinter.files.dates.DateText;
import dev.sinter.serde.json.InferredType;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Whether dates such as 03/04/2025 have the day or the month first, as other dates of the table show. A field's own dates
 * decide, and otherwise those of all fields, if they agree.
 *
 * @param fields the evidence at each path that has any, with names in lower case
 * @param table the evidence of all fields
 */
record DateOrders(Map<String, Integer> fields, int table) implements Serializable {
    static final DateOrders NONE = new DateOrders(Map.of(), 0);
    static final int MONTH_FIRST = 1;
    static final int DAY_FIRST = 2;

    static DateOrders of(InferredType root) {
        Map<String, Integer> fields = new HashMap<>();
        root.collectOrders("", fields);
        int table = 0;
        for (int orders : fields.values()) {
            table |= orders;
        }
        return new DateOrders(fields, table);
    }

    /** The order that a valid date must have, or 0 if it may have either. */
    static int evidence(DateText date) {
        boolean dayFirst = date.isValid(true);
        return dayFirst == date.isValid(false) ? 0 : dayFirst ? DAY_FIRST : MONTH_FIRST;
    }

    int at(String path) {
        return fields.getOrDefault(path, table);
    }

    /** Why a valid date cannot be read where there is this evidence, or null if it can. */
    static @Nullable String doubt(DateText date, String text, int orders) {
        if (date.shortYear) {
            return DateText.shortYearReason(date.hasTime);
        }
        boolean open = date.dependsOnOrder() && evidence(date) == 0 && orders != DAY_FIRST && orders != MONTH_FIRST;
        return open ? DateText.eitherOrderReason(text, date.hasTime) : null;
    }
}
