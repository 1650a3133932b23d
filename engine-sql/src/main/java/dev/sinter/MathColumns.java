package dev.sinter;

/** The numeric, bitwise and random functions of {@link Functions}. */
public abstract class MathColumns extends AggregateColumns {
    MathColumns() {}

    public static Column abs(Column value) {
        return Calls.call("abs", value);
    }

    public static Column acos(Column value) {
        return Calls.call("acos", value);
    }

    public static Column acos(String columnName) {
        return Calls.call("acos", Functions.col(columnName));
    }

    public static Column acosh(Column value) {
        return Calls.call("acosh", value);
    }

    public static Column acosh(String columnName) {
        return Calls.call("acosh", Functions.col(columnName));
    }

    public static Column asin(Column value) {
        return Calls.call("asin", value);
    }

    public static Column asin(String columnName) {
        return Calls.call("asin", Functions.col(columnName));
    }

    public static Column asinh(Column value) {
        return Calls.call("asinh", value);
    }

    public static Column asinh(String columnName) {
        return Calls.call("asinh", Functions.col(columnName));
    }

    public static Column atan(Column value) {
        return Calls.call("atan", value);
    }

    public static Column atan(String columnName) {
        return Calls.call("atan", Functions.col(columnName));
    }

    public static Column atan2(Column left, Column right) {
        return Calls.call("atan2", left, right);
    }

    public static Column atan2(Column left, String rightName) {
        return Calls.call("atan2", left, Functions.col(rightName));
    }

    public static Column atan2(Column left, double right) {
        return Calls.call("atan2", left, right);
    }

    public static Column atan2(String leftName, Column right) {
        return Calls.call("atan2", Functions.col(leftName), right);
    }

    public static Column atan2(String leftName, String rightName) {
        return Calls.call("atan2", Functions.col(leftName), Functions.col(rightName));
    }

    public static Column atan2(String leftName, double right) {
        return Calls.call("atan2", Functions.col(leftName), right);
    }

    public static Column atan2(double left, Column right) {
        return Calls.call("atan2", left, right);
    }

    public static Column atan2(double left, String rightName) {
        return Calls.call("atan2", left, Functions.col(rightName));
    }

    public static Column atanh(Column value) {
        return Calls.call("atanh", value);
    }

    public static Column atanh(String columnName) {
        return Calls.call("atanh", Functions.col(columnName));
    }

    public static Column bin(Column value) {
        return Calls.call("bin", value);
    }

    public static Column bin(String columnName) {
        return Calls.call("bin", Functions.col(columnName));
    }

    public static Column bit_count(Column value) {
        return Calls.call("bit_count", value);
    }

    public static Column bit_get(Column value, Column position) {
        return Calls.call("bit_get", value, position);
    }

    public static Column bitwise_not(Column value) {
        return Calls.call("~", value);
    }

    public static Column bround(Column value) {
        return Calls.call("bround", value, 0);
    }

    public static Column bround(Column value, int scale) {
        return Calls.call("bround", value, scale);
    }

    public static Column bround(Column value, Column scale) {
        return Calls.call("bround", value, scale);
    }

    public static Column cbrt(Column value) {
        return Calls.call("cbrt", value);
    }

    public static Column cbrt(String columnName) {
        return Calls.call("cbrt", Functions.col(columnName));
    }

    public static Column ceil(Column value) {
        return Calls.call("ceil", value);
    }

    public static Column ceil(String columnName) {
        return Calls.call("ceil", Functions.col(columnName));
    }

    public static Column ceil(Column value, Column scale) {
        return Calls.call("ceil", value, scale);
    }

    public static Column ceiling(Column value) {
        return Calls.call("ceiling", value);
    }

    public static Column ceiling(Column value, Column scale) {
        return Calls.call("ceiling", value, scale);
    }

    public static Column conv(Column number, int fromBase, int toBase) {
        return Calls.call("conv", number, fromBase, toBase);
    }

    public static Column cos(Column value) {
        return Calls.call("cos", value);
    }

    public static Column cos(String columnName) {
        return Calls.call("cos", Functions.col(columnName));
    }

    public static Column cosh(Column value) {
        return Calls.call("cosh", value);
    }

    public static Column cosh(String columnName) {
        return Calls.call("cosh", Functions.col(columnName));
    }

    public static Column cot(Column value) {
        return Calls.call("cot", value);
    }

    public static Column csc(Column value) {
        return Calls.call("csc", value);
    }

    public static Column degrees(Column value) {
        return Calls.call("degrees", value);
    }

    public static Column degrees(String columnName) {
        return Calls.call("degrees", Functions.col(columnName));
    }

    public static Column e() {
        return Calls.call("e");
    }

    public static Column exp(Column value) {
        return Calls.call("exp", value);
    }

    public static Column exp(String columnName) {
        return Calls.call("exp", Functions.col(columnName));
    }

    public static Column expm1(Column value) {
        return Calls.call("expm1", value);
    }

    public static Column expm1(String columnName) {
        return Calls.call("expm1", Functions.col(columnName));
    }

    public static Column factorial(Column value) {
        return Calls.call("factorial", value);
    }

    public static Column floor(Column value) {
        return Calls.call("floor", value);
    }

    public static Column floor(String columnName) {
        return Calls.call("floor", Functions.col(columnName));
    }

    public static Column floor(Column value, Column scale) {
        return Calls.call("floor", value, scale);
    }

    public static Column getbit(Column value, Column position) {
        return Calls.call("getbit", value, position);
    }

    public static Column hex(Column value) {
        return Calls.call("hex", value);
    }

    public static Column hypot(Column left, Column right) {
        return Calls.call("hypot", left, right);
    }

    public static Column hypot(Column left, String rightName) {
        return Calls.call("hypot", left, Functions.col(rightName));
    }

    public static Column hypot(Column left, double right) {
        return Calls.call("hypot", left, right);
    }

    public static Column hypot(String leftName, Column right) {
        return Calls.call("hypot", Functions.col(leftName), right);
    }

    public static Column hypot(String leftName, String rightName) {
        return Calls.call("hypot", Functions.col(leftName), Functions.col(rightName));
    }

    public static Column hypot(String leftName, double right) {
        return Calls.call("hypot", Functions.col(leftName), right);
    }

    public static Column hypot(double left, Column right) {
        return Calls.call("hypot", left, right);
    }

    public static Column hypot(double left, String rightName) {
        return Calls.call("hypot", left, Functions.col(rightName));
    }

    public static Column isnan(Column value) {
        return Calls.call("isnan", value);
    }

    public static Column ln(Column value) {
        return Calls.call("ln", value);
    }

    public static Column log(Column value) {
        return Calls.call("ln", value);
    }

    public static Column log(String columnName) {
        return Calls.call("ln", Functions.col(columnName));
    }

    public static Column log(double base, Column value) {
        return Calls.call("log", base, value);
    }

    public static Column log(double base, String columnName) {
        return Calls.call("log", base, Functions.col(columnName));
    }

    public static Column log10(Column value) {
        return Calls.call("log10", value);
    }

    public static Column log10(String columnName) {
        return Calls.call("log10", Functions.col(columnName));
    }

    public static Column log1p(Column value) {
        return Calls.call("log1p", value);
    }

    public static Column log1p(String columnName) {
        return Calls.call("log1p", Functions.col(columnName));
    }

    public static Column log2(Column value) {
        return Calls.call("log2", value);
    }

    public static Column log2(String columnName) {
        return Calls.call("log2", Functions.col(columnName));
    }

    public static Column nanvl(Column left, Column right) {
        return Calls.call("nanvl", left, right);
    }

    public static Column negative(Column value) {
        return Calls.call("negative", value);
    }

    public static Column pi() {
        return Calls.call("pi");
    }

    public static Column pmod(Column left, Column right) {
        return Calls.call("pmod", left, right);
    }

    public static Column positive(Column value) {
        return Calls.call("positive", value);
    }

    public static Column pow(Column base, Column exponent) {
        return Calls.call("power", base, exponent);
    }

    public static Column pow(Column base, String exponentName) {
        return Calls.call("power", base, Functions.col(exponentName));
    }

    public static Column pow(Column base, double exponent) {
        return Calls.call("power", base, exponent);
    }

    public static Column pow(String baseName, Column exponent) {
        return Calls.call("power", Functions.col(baseName), exponent);
    }

    public static Column pow(String baseName, String exponentName) {
        return Calls.call("power", Functions.col(baseName), Functions.col(exponentName));
    }

    public static Column pow(String baseName, double exponent) {
        return Calls.call("power", Functions.col(baseName), exponent);
    }

    public static Column pow(double base, Column exponent) {
        return Calls.call("power", base, exponent);
    }

    public static Column pow(double base, String exponentName) {
        return Calls.call("power", base, Functions.col(exponentName));
    }

    public static Column power(Column base, Column exponent) {
        return Calls.call("power", base, exponent);
    }

    public static Column radians(Column value) {
        return Calls.call("radians", value);
    }

    public static Column radians(String columnName) {
        return Calls.call("radians", Functions.col(columnName));
    }

    public static Column rand() {
        return Calls.call("rand");
    }

    public static Column rand(long seed) {
        return Calls.call("rand", seed);
    }

    public static Column randn() {
        return Calls.call("randn");
    }

    public static Column randn(long seed) {
        return Calls.call("randn", seed);
    }

    public static Column random() {
        return Calls.call("random");
    }

    public static Column random(Column seed) {
        return Calls.call("random", seed);
    }

    public static Column rint(Column value) {
        return Calls.call("rint", value);
    }

    public static Column rint(String columnName) {
        return Calls.call("rint", Functions.col(columnName));
    }

    public static Column round(Column value) {
        return Calls.call("round", value, 0);
    }

    public static Column round(Column value, int scale) {
        return Calls.call("round", value, scale);
    }

    public static Column round(Column value, Column scale) {
        return Calls.call("round", value, scale);
    }

    public static Column sec(Column value) {
        return Calls.call("sec", value);
    }

    public static Column shiftleft(Column value, int bits) {
        return Calls.call("shiftleft", value, bits);
    }

    public static Column shiftright(Column value, int bits) {
        return Calls.call("shiftright", value, bits);
    }

    public static Column shiftrightunsigned(Column value, int bits) {
        return Calls.call("shiftrightunsigned", value, bits);
    }

    public static Column sign(Column value) {
        return Calls.call("sign", value);
    }

    public static Column signum(Column value) {
        return Calls.call("signum", value);
    }

    public static Column signum(String columnName) {
        return Calls.call("signum", Functions.col(columnName));
    }

    public static Column sin(Column value) {
        return Calls.call("sin", value);
    }

    public static Column sin(String columnName) {
        return Calls.call("sin", Functions.col(columnName));
    }

    public static Column sinh(Column value) {
        return Calls.call("sinh", value);
    }

    public static Column sinh(String columnName) {
        return Calls.call("sinh", Functions.col(columnName));
    }

    public static Column sqrt(Column value) {
        return Calls.call("sqrt", value);
    }

    public static Column sqrt(String columnName) {
        return Calls.call("sqrt", Functions.col(columnName));
    }

    public static Column tan(Column value) {
        return Calls.call("tan", value);
    }

    public static Column tan(String columnName) {
        return Calls.call("tan", Functions.col(columnName));
    }

    public static Column tanh(Column value) {
        return Calls.call("tanh", value);
    }

    public static Column tanh(String columnName) {
        return Calls.call("tanh", Functions.col(columnName));
    }

    public static Column try_add(Column left, Column right) {
        return Calls.call("try_add", left, right);
    }

    public static Column try_divide(Column left, Column right) {
        return Calls.call("try_divide", left, right);
    }

    public static Column try_mod(Column left, Column right) {
        return Calls.call("try_mod", left, right);
    }

    public static Column try_multiply(Column left, Column right) {
        return Calls.call("try_multiply", left, right);
    }

    public static Column try_subtract(Column left, Column right) {
        return Calls.call("try_subtract", left, right);
    }

    public static Column unhex(Column value) {
        return Calls.call("unhex", value);
    }

    public static Column uniform(Column low, Column high) {
        return Calls.call("uniform", low, high);
    }

    public static Column uniform(Column low, Column high, Column seed) {
        return Calls.call("uniform", low, high, seed);
    }

    public static Column width_bucket(Column value, Column low, Column high, Column buckets) {
        return Calls.call("width_bucket", value, low, high, buckets);
    }
}
