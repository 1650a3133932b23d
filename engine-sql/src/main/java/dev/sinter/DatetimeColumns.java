package dev.sinter;

/** The date, timestamp and interval functions of {@link Functions}. */
public abstract class DatetimeColumns extends TextColumns {
    private static final String DEFAULT_FORMAT = "yyyy-MM-dd HH:mm:ss";

    DatetimeColumns() {}

    public static Column add_months(Column start, int months) {
        return Calls.call("add_months", start, months);
    }

    public static Column add_months(Column start, Column months) {
        return Calls.call("add_months", start, months);
    }

    public static Column convert_timezone(Column target, Column time) {
        return Calls.call("convert_timezone", target, time);
    }

    public static Column convert_timezone(Column source, Column target, Column time) {
        return Calls.call("convert_timezone", source, target, time);
    }

    public static Column curdate() {
        return Calls.call("curdate");
    }

    public static Column current_date() {
        return Calls.call("current_date");
    }

    public static Column current_timestamp() {
        return Calls.call("current_timestamp");
    }

    public static Column current_timezone() {
        return Calls.call("current_timezone");
    }

    public static Column date_add(Column start, int days) {
        return Calls.call("date_add", start, days);
    }

    public static Column date_add(Column start, Column days) {
        return Calls.call("date_add", start, days);
    }

    public static Column date_diff(Column end, Column start) {
        return Calls.call("date_diff", end, start);
    }

    public static Column date_format(Column time, String format) {
        return Calls.call("date_format", time, format);
    }

    public static Column date_from_unix_date(Column count) {
        return Calls.call("date_from_unix_date", count);
    }

    public static Column date_part(Column field, Column source) {
        return Calls.call("date_part", field, source);
    }

    public static Column date_sub(Column start, int days) {
        return Calls.call("date_sub", start, days);
    }

    public static Column date_sub(Column start, Column days) {
        return Calls.call("date_sub", start, days);
    }

    public static Column date_trunc(String unit, Column time) {
        return Calls.call("date_trunc", unit, time);
    }

    public static Column dateadd(Column start, Column days) {
        return Calls.call("dateadd", start, days);
    }

    public static Column datediff(Column end, Column start) {
        return Calls.call("datediff", end, start);
    }

    public static Column datepart(Column field, Column source) {
        return Calls.call("datepart", field, source);
    }

    public static Column day(Column time) {
        return Calls.call("day", time);
    }

    public static Column dayname(Column time) {
        return Calls.call("dayname", time);
    }

    public static Column dayofmonth(Column time) {
        return Calls.call("dayofmonth", time);
    }

    public static Column dayofweek(Column time) {
        return Calls.call("dayofweek", time);
    }

    public static Column dayofyear(Column time) {
        return Calls.call("dayofyear", time);
    }

    public static Column extract(Column field, Column source) {
        return Calls.call("extract", field, source);
    }

    public static Column from_unixtime(Column seconds) {
        return Calls.call("from_unixtime", seconds, DEFAULT_FORMAT);
    }

    public static Column from_unixtime(Column seconds, String format) {
        return Calls.call("from_unixtime", seconds, format);
    }

    public static Column from_utc_timestamp(Column time, String zone) {
        return Calls.call("from_utc_timestamp", time, zone);
    }

    public static Column from_utc_timestamp(Column time, Column zone) {
        return Calls.call("from_utc_timestamp", time, zone);
    }

    public static Column hour(Column time) {
        return Calls.call("hour", time);
    }

    public static Column last_day(Column time) {
        return Calls.call("last_day", time);
    }

    public static Column localtimestamp() {
        return Calls.call("localtimestamp");
    }

    public static Column make_date(Column year, Column month, Column day) {
        return Calls.call("make_date", year, month, day);
    }

    public static Column make_dt_interval() {
        return Calls.call("make_dt_interval");
    }

    public static Column make_dt_interval(Column days) {
        return Calls.call("make_dt_interval", days);
    }

    public static Column make_dt_interval(Column days, Column hours) {
        return Calls.call("make_dt_interval", days, hours);
    }

    public static Column make_dt_interval(Column days, Column hours, Column minutes) {
        return Calls.call("make_dt_interval", days, hours, minutes);
    }

    public static Column make_dt_interval(Column days, Column hours, Column minutes, Column seconds) {
        return Calls.call("make_dt_interval", days, hours, minutes, seconds);
    }

    public static Column make_interval() {
        return Calls.call("make_interval");
    }

    public static Column make_interval(Column years) {
        return Calls.call("make_interval", years);
    }

    public static Column make_interval(Column years, Column months) {
        return Calls.call("make_interval", years, months);
    }

    public static Column make_interval(Column years, Column months, Column weeks) {
        return Calls.call("make_interval", years, months, weeks);
    }

    public static Column make_interval(Column years, Column months, Column weeks, Column days) {
        return Calls.call("make_interval", years, months, weeks, days);
    }

    public static Column make_interval(Column years, Column months, Column weeks, Column days, Column hours) {
        return Calls.call("make_interval", years, months, weeks, days, hours);
    }

    public static Column make_interval(
            Column years, Column months, Column weeks, Column days, Column hours, Column minutes) {
        return Calls.call("make_interval", years, months, weeks, days, hours, minutes);
    }

    public static Column make_interval(
            Column years, Column months, Column weeks, Column days, Column hours, Column minutes, Column seconds) {
        return Calls.call("make_interval", years, months, weeks, days, hours, minutes, seconds);
    }

    public static Column make_timestamp(
            Column year, Column month, Column day, Column hour, Column minute, Column second) {
        return Calls.call("make_timestamp", year, month, day, hour, minute, second);
    }

    public static Column make_timestamp(
            Column year, Column month, Column day, Column hour, Column minute, Column second, Column zone) {
        return Calls.call("make_timestamp", year, month, day, hour, minute, second, zone);
    }

    public static Column make_timestamp_ltz(
            Column year, Column month, Column day, Column hour, Column minute, Column second) {
        return Calls.call("make_timestamp_ltz", year, month, day, hour, minute, second);
    }

    public static Column make_timestamp_ltz(
            Column year, Column month, Column day, Column hour, Column minute, Column second, Column zone) {
        return Calls.call("make_timestamp_ltz", year, month, day, hour, minute, second, zone);
    }

    public static Column make_timestamp_ntz(
            Column year, Column month, Column day, Column hour, Column minute, Column second) {
        return Calls.call("make_timestamp_ntz", year, month, day, hour, minute, second);
    }

    public static Column make_ym_interval() {
        return Calls.call("make_ym_interval");
    }

    public static Column make_ym_interval(Column years) {
        return Calls.call("make_ym_interval", years);
    }

    public static Column make_ym_interval(Column years, Column months) {
        return Calls.call("make_ym_interval", years, months);
    }

    public static Column minute(Column time) {
        return Calls.call("minute", time);
    }

    public static Column month(Column time) {
        return Calls.call("month", time);
    }

    public static Column monthname(Column time) {
        return Calls.call("monthname", time);
    }

    public static Column months_between(Column end, Column start) {
        return Calls.call("months_between", end, start, true);
    }

    public static Column months_between(Column end, Column start, boolean roundOff) {
        return Calls.call("months_between", end, start, roundOff);
    }

    public static Column next_day(Column date, String dayOfWeek) {
        return Calls.call("next_day", date, dayOfWeek);
    }

    public static Column next_day(Column date, Column dayOfWeek) {
        return Calls.call("next_day", date, dayOfWeek);
    }

    public static Column now() {
        return Calls.call("now");
    }

    public static Column quarter(Column time) {
        return Calls.call("quarter", time);
    }

    public static Column second(Column time) {
        return Calls.call("second", time);
    }

    public static Column time_bucket(Column size, Column time) {
        return Calls.call("time_bucket", size, time);
    }

    public static Column time_bucket(Column size, Column time, Column origin) {
        return Calls.call("time_bucket", size, time, origin);
    }

    public static Column timestamp_add(String unit, Column quantity, Column time) {
        return Calls.call("timestampadd", unit, quantity, time);
    }

    public static Column timestamp_diff(String unit, Column start, Column end) {
        return Calls.call("timestampdiff", unit, start, end);
    }

    public static Column timestamp_micros(Column count) {
        return Calls.call("timestamp_micros", count);
    }

    public static Column timestamp_millis(Column count) {
        return Calls.call("timestamp_millis", count);
    }

    public static Column timestamp_seconds(Column count) {
        return Calls.call("timestamp_seconds", count);
    }

    public static Column to_date(Column value) {
        return Calls.call("to_date", value);
    }

    public static Column to_date(Column value, String format) {
        return Calls.call("to_date", value, format);
    }

    public static Column to_timestamp(Column value) {
        return Calls.call("to_timestamp", value);
    }

    public static Column to_timestamp(Column value, String format) {
        return Calls.call("to_timestamp", value, format);
    }

    public static Column to_timestamp_ltz(Column value) {
        return Calls.call("to_timestamp_ltz", value);
    }

    public static Column to_timestamp_ltz(Column value, Column format) {
        return Calls.call("to_timestamp_ltz", value, format);
    }

    public static Column to_timestamp_ntz(Column value) {
        return Calls.call("to_timestamp_ntz", value);
    }

    public static Column to_timestamp_ntz(Column value, Column format) {
        return Calls.call("to_timestamp_ntz", value, format);
    }

    public static Column to_unix_timestamp(Column value) {
        return Calls.call("to_unix_timestamp", value);
    }

    public static Column to_unix_timestamp(Column value, Column format) {
        return Calls.call("to_unix_timestamp", value, format);
    }

    public static Column to_utc_timestamp(Column time, String zone) {
        return Calls.call("to_utc_timestamp", time, zone);
    }

    public static Column to_utc_timestamp(Column time, Column zone) {
        return Calls.call("to_utc_timestamp", time, zone);
    }

    public static Column trunc(Column date, String unit) {
        return Calls.call("trunc", date, unit);
    }

    public static Column try_make_interval(Column years) {
        return Calls.call("try_make_interval", years);
    }

    public static Column try_make_interval(Column years, Column months) {
        return Calls.call("try_make_interval", years, months);
    }

    public static Column try_make_interval(Column years, Column months, Column weeks) {
        return Calls.call("try_make_interval", years, months, weeks);
    }

    public static Column try_make_interval(Column years, Column months, Column weeks, Column days) {
        return Calls.call("try_make_interval", years, months, weeks, days);
    }

    public static Column try_make_interval(Column years, Column months, Column weeks, Column days, Column hours) {
        return Calls.call("try_make_interval", years, months, weeks, days, hours);
    }

    public static Column try_make_interval(
            Column years, Column months, Column weeks, Column days, Column hours, Column minutes) {
        return Calls.call("try_make_interval", years, months, weeks, days, hours, minutes);
    }

    public static Column try_make_interval(
            Column years, Column months, Column weeks, Column days, Column hours, Column minutes, Column seconds) {
        return Calls.call("try_make_interval", years, months, weeks, days, hours, minutes, seconds);
    }

    public static Column try_make_timestamp(
            Column year, Column month, Column day, Column hour, Column minute, Column second) {
        return Calls.call("try_make_timestamp", year, month, day, hour, minute, second);
    }

    public static Column try_make_timestamp(
            Column year, Column month, Column day, Column hour, Column minute, Column second, Column zone) {
        return Calls.call("try_make_timestamp", year, month, day, hour, minute, second, zone);
    }

    public static Column try_make_timestamp_ltz(
            Column year, Column month, Column day, Column hour, Column minute, Column second) {
        return Calls.call("try_make_timestamp_ltz", year, month, day, hour, minute, second);
    }

    public static Column try_make_timestamp_ltz(
            Column year, Column month, Column day, Column hour, Column minute, Column second, Column zone) {
        return Calls.call("try_make_timestamp_ltz", year, month, day, hour, minute, second, zone);
    }

    public static Column try_make_timestamp_ntz(
            Column year, Column month, Column day, Column hour, Column minute, Column second) {
        return Calls.call("try_make_timestamp_ntz", year, month, day, hour, minute, second);
    }

    public static Column try_to_date(Column value) {
        return Calls.call("try_to_date", value);
    }

    public static Column try_to_date(Column value, String format) {
        return Calls.call("try_to_date", value, format);
    }

    public static Column try_to_timestamp(Column value) {
        return Calls.call("try_to_timestamp", value);
    }

    public static Column try_to_timestamp(Column value, Column format) {
        return Calls.call("try_to_timestamp", value, format);
    }

    public static Column unix_date(Column time) {
        return Calls.call("unix_date", time);
    }

    public static Column unix_micros(Column time) {
        return Calls.call("unix_micros", time);
    }

    public static Column unix_millis(Column time) {
        return Calls.call("unix_millis", time);
    }

    public static Column unix_seconds(Column time) {
        return Calls.call("unix_seconds", time);
    }

    public static Column unix_timestamp() {
        return Calls.call("unix_timestamp");
    }

    public static Column unix_timestamp(Column time) {
        return Calls.call("unix_timestamp", time, DEFAULT_FORMAT);
    }

    public static Column unix_timestamp(Column time, String format) {
        return Calls.call("unix_timestamp", time, format);
    }

    public static Column weekday(Column time) {
        return Calls.call("weekday", time);
    }

    public static Column weekofyear(Column time) {
        return Calls.call("weekofyear", time);
    }

    public static Column year(Column time) {
        return Calls.call("year", time);
    }
}
