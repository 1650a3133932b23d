package dev.sinter;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The array, map and struct functions of {@link Functions}, and the generators. */
public abstract class CollectionColumns extends DatetimeColumns {
    CollectionColumns() {}

    public static Column aggregate(Column array, Column start, BiFunction<Column, Column, Column> merge) {
        return Calls.call("aggregate", array, start, Lambdas.of(merge));
    }

    public static Column aggregate(
            Column array, Column start, BiFunction<Column, Column, Column> merge, Function<Column, Column> finish) {
        return Calls.call("aggregate", array, start, Lambdas.of(merge), Lambdas.of(finish));
    }

    public static Column array(Column... values) {
        return Calls.of("array", List.of(values));
    }

    public static Column array(String firstName, String... otherNames) {
        return array(Calls.named(firstName, otherNames));
    }

    public static Column array_append(Column array, @Nullable Object element) {
        return Calls.call("array_append", array, element);
    }

    public static Column array_compact(Column array) {
        return Calls.call("array_compact", array);
    }

    public static Column array_contains(Column array, @Nullable Object element) {
        return Calls.call("array_contains", array, element);
    }

    public static Column array_distinct(Column array) {
        return Calls.call("array_distinct", array);
    }

    public static Column array_except(Column left, Column right) {
        return Calls.call("array_except", left, right);
    }

    public static Column array_insert(Column array, Column position, Column element) {
        return Calls.call("array_insert", array, position, element);
    }

    public static Column array_intersect(Column left, Column right) {
        return Calls.call("array_intersect", left, right);
    }

    public static Column array_join(Column array, String delimiter) {
        return Calls.call("array_join", array, delimiter);
    }

    public static Column array_join(Column array, String delimiter, String nullText) {
        return Calls.call("array_join", array, delimiter, nullText);
    }

    public static Column array_max(Column array) {
        return Calls.call("array_max", array);
    }

    public static Column array_min(Column array) {
        return Calls.call("array_min", array);
    }

    public static Column array_position(Column array, @Nullable Object element) {
        return Calls.call("array_position", array, element);
    }

    public static Column array_prepend(Column array, @Nullable Object element) {
        return Calls.call("array_prepend", array, element);
    }

    public static Column array_remove(Column array, @Nullable Object element) {
        return Calls.call("array_remove", array, element);
    }

    public static Column array_repeat(Column element, int count) {
        return Calls.call("array_repeat", element, count);
    }

    public static Column array_repeat(Column element, Column count) {
        return Calls.call("array_repeat", element, count);
    }

    public static Column array_size(Column array) {
        return Calls.call("array_size", array);
    }

    public static Column array_sort(Column array) {
        return Calls.call("array_sort", array);
    }

    public static Column array_sort(Column array, BiFunction<Column, Column, Column> comparator) {
        return Calls.call("array_sort", array, Lambdas.of(comparator));
    }

    public static Column array_union(Column left, Column right) {
        return Calls.call("array_union", left, right);
    }

    public static Column arrays_overlap(Column left, Column right) {
        return Calls.call("arrays_overlap", left, right);
    }

    public static Column arrays_zip(Column... values) {
        return Calls.of("arrays_zip", List.of(values));
    }

    public static Column cardinality(Column collection) {
        return Calls.call("cardinality", collection);
    }

    public static Column element_at(Column collection, @Nullable Object key) {
        return Calls.call("element_at", collection, key);
    }

    public static Column exists(Column array, Function<Column, Column> condition) {
        return Calls.call("exists", array, Lambdas.of(condition));
    }

    public static Column explode(Column collection) {
        return Calls.call("explode", collection);
    }

    public static Column explode_outer(Column collection) {
        return Calls.call("explode_outer", collection);
    }

    public static Column filter(Column array, Function<Column, Column> function) {
        return Calls.call("filter", array, Lambdas.of(function));
    }

    public static Column filter(Column array, BiFunction<Column, Column, Column> function) {
        return Calls.call("filter", array, Lambdas.of(function));
    }

    public static Column flatten(Column array) {
        return Calls.call("flatten", array);
    }

    public static Column forall(Column array, Function<Column, Column> condition) {
        return Calls.call("forall", array, Lambdas.of(condition));
    }

    public static Column get(Column array, Column index) {
        return Calls.call("get", array, index);
    }

    public static Column inline(Column array) {
        return Calls.call("inline", array);
    }

    public static Column inline_outer(Column array) {
        return Calls.call("inline_outer", array);
    }

    public static Column map(Column... values) {
        return Calls.of("map", List.of(values));
    }

    public static Column map_concat(Column... values) {
        return Calls.of("map_concat", List.of(values));
    }

    public static Column map_contains_key(Column map, @Nullable Object key) {
        return Calls.call("map_contains_key", map, key);
    }

    public static Column map_entries(Column map) {
        return Calls.call("map_entries", map);
    }

    public static Column map_filter(Column map, BiFunction<Column, Column, Column> function) {
        return Calls.call("map_filter", map, Lambdas.of(function));
    }

    public static Column map_from_arrays(Column keys, Column values) {
        return Calls.call("map_from_arrays", keys, values);
    }

    public static Column map_from_entries(Column array) {
        return Calls.call("map_from_entries", array);
    }

    public static Column map_keys(Column map) {
        return Calls.call("map_keys", map);
    }

    public static Column map_values(Column map) {
        return Calls.call("map_values", map);
    }

    public static Column map_zip_with(Column left, Column right, TernaryFunction function) {
        return Calls.call("map_zip_with", left, right, Lambdas.of(function));
    }

    public static Column named_struct(Column... values) {
        return Calls.of("named_struct", List.of(values));
    }

    public static Column posexplode(Column collection) {
        return Calls.call("posexplode", collection);
    }

    public static Column posexplode_outer(Column collection) {
        return Calls.call("posexplode_outer", collection);
    }

    public static Column reduce(Column array, Column start, BiFunction<Column, Column, Column> merge) {
        return Calls.call("reduce", array, start, Lambdas.of(merge));
    }

    public static Column reduce(
            Column array, Column start, BiFunction<Column, Column, Column> merge, Function<Column, Column> finish) {
        return Calls.call("reduce", array, start, Lambdas.of(merge), Lambdas.of(finish));
    }

    public static Column reverse(Column collection) {
        return Calls.call("reverse", collection);
    }

    public static Column sequence(Column start, Column stop) {
        return Calls.call("sequence", start, stop);
    }

    public static Column sequence(Column start, Column stop, Column step) {
        return Calls.call("sequence", start, stop, step);
    }

    public static Column shuffle(Column array) {
        return Calls.call("shuffle", array);
    }

    public static Column size(Column collection) {
        return Calls.call("size", collection);
    }

    public static Column slice(Column array, int start, int length) {
        return Calls.call("slice", array, start, length);
    }

    public static Column slice(Column array, Column start, Column length) {
        return Calls.call("slice", array, start, length);
    }

    public static Column sort_array(Column array) {
        return Calls.call("sort_array", array, true);
    }

    public static Column sort_array(Column array, boolean ascending) {
        return Calls.call("sort_array", array, ascending);
    }

    public static Column stack(Column... values) {
        return Calls.of("stack", List.of(values));
    }

    public static Column str_to_map(Column text) {
        return Calls.call("str_to_map", text);
    }

    public static Column str_to_map(Column text, Column pairDelimiter) {
        return Calls.call("str_to_map", text, pairDelimiter);
    }

    public static Column str_to_map(Column text, Column pairDelimiter, Column keyDelimiter) {
        return Calls.call("str_to_map", text, pairDelimiter, keyDelimiter);
    }

    /** Each field is named after its column or alias, or else col1, col2 and so on. */
    public static Column struct(Column... fields) {
        return Calls.struct(fields);
    }

    public static Column struct(String firstName, String... otherNames) {
        return struct(Calls.named(firstName, otherNames));
    }

    public static Column transform(Column array, Function<Column, Column> function) {
        return Calls.call("transform", array, Lambdas.of(function));
    }

    public static Column transform(Column array, BiFunction<Column, Column, Column> function) {
        return Calls.call("transform", array, Lambdas.of(function));
    }

    public static Column transform_keys(Column map, BiFunction<Column, Column, Column> function) {
        return Calls.call("transform_keys", map, Lambdas.of(function));
    }

    public static Column transform_values(Column map, BiFunction<Column, Column, Column> function) {
        return Calls.call("transform_values", map, Lambdas.of(function));
    }

    public static Column try_element_at(Column collection, Column key) {
        return Calls.call("try_element_at", collection, key);
    }

    public static Column zip_with(Column left, Column right, BiFunction<Column, Column, Column> function) {
        return Calls.call("zip_with", left, right, Lambdas.of(function));
    }

    /** The lambda of {@link #map_zip_with}. */
    @FunctionalInterface
    public interface TernaryFunction {
        Column apply(Column key, Column left, Column right);
    }
}
