package dev.sinter;

import java.util.List;

/** The string, binary and pattern functions of {@link Functions}. */
public abstract class TextColumns extends MathColumns {
    TextColumns() {}

    public static Column ascii(Column text) {
        return Calls.call("ascii", text);
    }

    public static Column base64(Column text) {
        return Calls.call("base64", text);
    }

    public static Column bit_length(Column text) {
        return Calls.call("bit_length", text);
    }

    public static Column btrim(Column text) {
        return Calls.call("btrim", text);
    }

    public static Column btrim(Column text, Column characters) {
        return Calls.call("btrim", text, characters);
    }

    public static Column char_length(Column text) {
        return Calls.call("char_length", text);
    }

    public static Column character_length(Column text) {
        return Calls.call("character_length", text);
    }

    public static Column chr(Column code) {
        return Calls.call("chr", code);
    }

    public static Column concat(Column... values) {
        return Calls.of("concat", List.of(values));
    }

    public static Column concat_ws(String separator, Column... values) {
        return Calls.of("concat_ws", Calls.prepend(separator, values));
    }

    public static Column contains(Column text, Column part) {
        return Calls.call("contains", text, part);
    }

    public static Column crc32(Column text) {
        return Calls.call("crc32", text);
    }

    public static Column decode(Column value, String charset) {
        return Calls.call("decode", value, charset);
    }

    public static Column elt(Column... values) {
        return Calls.of("elt", List.of(values));
    }

    public static Column encode(Column value, String charset) {
        return Calls.call("encode", value, charset);
    }

    public static Column endswith(Column text, Column part) {
        return Calls.call("endswith", text, part);
    }

    public static Column find_in_set(Column text, Column list) {
        return Calls.call("find_in_set", text, list);
    }

    public static Column format_number(Column number, int decimals) {
        return Calls.call("format_number", number, decimals);
    }

    public static Column format_string(String format, Column... values) {
        return Calls.of("format_string", Calls.prepend(format, values));
    }

    public static Column from_base32(Column text) {
        return Calls.call("from_base32", text);
    }

    public static Column hash(Column... values) {
        return Calls.of("hash", List.of(values));
    }

    public static Column hmac(Column key, Column message) {
        return Calls.call("hmac", key, message);
    }

    public static Column hmac(Column key, Column message, Column algorithm) {
        return Calls.call("hmac", key, message, algorithm);
    }

    public static Column ilike(Column text, Column pattern) {
        return Calls.call("ilike", text, pattern);
    }

    public static Column ilike(Column text, Column pattern, Column escape) {
        return Calls.call("ilike", text, pattern, escape);
    }

    public static Column initcap(Column text) {
        return Calls.call("initcap", text);
    }

    public static Column instr(Column text, String part) {
        return Calls.call("instr", text, part);
    }

    public static Column instr(Column text, Column part) {
        return Calls.call("instr", text, part);
    }

    public static Column is_valid_utf8(Column text) {
        return Calls.call("is_valid_utf8", text);
    }

    public static Column jaro_winkler_similarity(Column left, Column right) {
        return Calls.call("jaro_winkler_similarity", left, right);
    }

    public static Column lcase(Column text) {
        return Calls.call("lcase", text);
    }

    public static Column left(Column text, Column length) {
        return Calls.call("left", text, length);
    }

    public static Column len(Column text) {
        return Calls.call("len", text);
    }

    public static Column length(Column text) {
        return Calls.call("length", text);
    }

    public static Column levenshtein(Column left, Column right) {
        return Calls.call("levenshtein", left, right);
    }

    public static Column levenshtein(Column left, Column right, int threshold) {
        return Calls.call("levenshtein", left, right, threshold);
    }

    public static Column like(Column text, Column pattern) {
        return Calls.call("like", text, pattern);
    }

    public static Column like(Column text, Column pattern, Column escape) {
        return Calls.call("like", text, pattern, escape);
    }

    public static Column locate(String part, Column text) {
        return Calls.call("locate", part, text, 1);
    }

    public static Column locate(String part, Column text, int start) {
        return Calls.call("locate", part, text, start);
    }

    public static Column lower(Column text) {
        return Calls.call("lower", text);
    }

    public static Column lpad(Column text, int length, String padding) {
        return Calls.call("lpad", text, length, padding);
    }

    public static Column lpad(Column text, int length, byte[] padding) {
        return Calls.call("lpad", text, length, padding);
    }

    public static Column lpad(Column text, Column length, Column padding) {
        return Calls.call("lpad", text, length, padding);
    }

    public static Column ltrim(Column text) {
        return Calls.call("ltrim", text);
    }

    public static Column ltrim(Column text, String characters) {
        return Calls.call("ltrim", text, characters);
    }

    public static Column ltrim(Column text, Column characters) {
        return Calls.call("ltrim", text, characters);
    }

    public static Column make_valid_utf8(Column text) {
        return Calls.call("make_valid_utf8", text);
    }

    public static Column mask(Column text) {
        return Calls.call("mask", text);
    }

    public static Column mask(Column text, Column upper) {
        return Calls.call("mask", text, upper);
    }

    public static Column mask(Column text, Column upper, Column lower) {
        return Calls.call("mask", text, upper, lower);
    }

    public static Column mask(Column text, Column upper, Column lower, Column digit) {
        return Calls.call("mask", text, upper, lower, digit);
    }

    public static Column mask(Column text, Column upper, Column lower, Column digit, Column other) {
        return Calls.call("mask", text, upper, lower, digit, other);
    }

    public static Column md5(Column text) {
        return Calls.call("md5", text);
    }

    public static Column octet_length(Column text) {
        return Calls.call("octet_length", text);
    }

    public static Column overlay(Column text, Column replacement, Column position) {
        return Calls.call("overlay", text, replacement, position, -1);
    }

    public static Column overlay(Column text, Column replacement, Column position, Column length) {
        return Calls.call("overlay", text, replacement, position, length);
    }

    public static Column parse_url(Column url, Column part) {
        return Calls.call("parse_url", url, part);
    }

    public static Column parse_url(Column url, Column part, Column key) {
        return Calls.call("parse_url", url, part, key);
    }

    public static Column position(Column part, Column text) {
        return Calls.call("position", part, text);
    }

    public static Column position(Column part, Column text, Column start) {
        return Calls.call("position", part, text, start);
    }

    public static Column printf(Column format, Column... values) {
        return Calls.of("printf", Calls.prepend(format, values));
    }

    public static Column quote(Column text) {
        return Calls.call("quote", text);
    }

    public static Column randstr(Column length) {
        return Calls.call("randstr", length);
    }

    public static Column randstr(Column length, Column seed) {
        return Calls.call("randstr", length, seed);
    }

    public static Column regexp(Column text, Column pattern) {
        return Calls.call("regexp", text, pattern);
    }

    public static Column regexp_count(Column text, Column pattern) {
        return Calls.call("regexp_count", text, pattern);
    }

    public static Column regexp_extract(Column text, String pattern, int group) {
        return Calls.call("regexp_extract", text, pattern, group);
    }

    public static Column regexp_extract_all(Column text, Column pattern) {
        return Calls.call("regexp_extract_all", text, pattern);
    }

    public static Column regexp_extract_all(Column text, Column pattern, Column group) {
        return Calls.call("regexp_extract_all", text, pattern, group);
    }

    public static Column regexp_instr(Column text, Column pattern) {
        return Calls.call("regexp_instr", text, pattern);
    }

    public static Column regexp_instr(Column text, Column pattern, Column group) {
        return Calls.call("regexp_instr", text, pattern, group);
    }

    public static Column regexp_like(Column text, Column pattern) {
        return Calls.call("regexp_like", text, pattern);
    }

    public static Column regexp_replace(Column text, String pattern, String replacement) {
        return Calls.call("regexp_replace", text, pattern, replacement, 1);
    }

    public static Column regexp_replace(Column text, Column pattern, Column replacement) {
        return Calls.call("regexp_replace", text, pattern, replacement, 1);
    }

    public static Column regexp_substr(Column text, Column pattern) {
        return Calls.call("regexp_substr", text, pattern);
    }

    public static Column repeat(Column text, int times) {
        return Calls.call("repeat", text, times);
    }

    public static Column repeat(Column text, Column times) {
        return Calls.call("repeat", text, times);
    }

    public static Column replace(Column text, Column search) {
        return Calls.call("replace", text, search);
    }

    public static Column replace(Column text, Column search, Column replacement) {
        return Calls.call("replace", text, search, replacement);
    }

    public static Column right(Column text, Column length) {
        return Calls.call("right", text, length);
    }

    public static Column rlike(Column text, Column pattern) {
        return Calls.call("rlike", text, pattern);
    }

    public static Column rpad(Column text, int length, String padding) {
        return Calls.call("rpad", text, length, padding);
    }

    public static Column rpad(Column text, int length, byte[] padding) {
        return Calls.call("rpad", text, length, padding);
    }

    public static Column rpad(Column text, Column length, Column padding) {
        return Calls.call("rpad", text, length, padding);
    }

    public static Column rtrim(Column text) {
        return Calls.call("rtrim", text);
    }

    public static Column rtrim(Column text, String characters) {
        return Calls.call("rtrim", text, characters);
    }

    public static Column rtrim(Column text, Column characters) {
        return Calls.call("rtrim", text, characters);
    }

    public static Column sentences(Column text) {
        return Calls.call("sentences", text);
    }

    public static Column sentences(Column text, Column language) {
        return Calls.call("sentences", text, language);
    }

    public static Column sentences(Column text, Column language, Column country) {
        return Calls.call("sentences", text, language, country);
    }

    public static Column sha(Column text) {
        return Calls.call("sha", text);
    }

    public static Column sha1(Column text) {
        return Calls.call("sha1", text);
    }

    public static Column sha2(Column bytes, int bits) {
        return Calls.call("sha2", bytes, bits);
    }

    public static Column soundex(Column text) {
        return Calls.call("soundex", text);
    }

    public static Column split(Column text, String pattern) {
        return Calls.call("split", text, pattern, -1);
    }

    public static Column split(Column text, Column pattern) {
        return Calls.call("split", text, pattern, -1);
    }

    public static Column split(Column text, String pattern, int limit) {
        return Calls.call("split", text, pattern, limit);
    }

    public static Column split(Column text, Column pattern, Column limit) {
        return Calls.call("split", text, pattern, limit);
    }

    public static Column split_part(Column text, Column delimiter, Column part) {
        return Calls.call("split_part", text, delimiter, part);
    }

    public static Column startswith(Column text, Column part) {
        return Calls.call("startswith", text, part);
    }

    public static Column substr(Column text, Column start) {
        return Calls.call("substr", text, start);
    }

    public static Column substr(Column text, Column start, Column length) {
        return Calls.call("substr", text, start, length);
    }

    public static Column substring(Column text, int start, int length) {
        return Calls.call("substring", text, start, length);
    }

    public static Column substring(Column text, Column start, Column length) {
        return Calls.call("substring", text, start, length);
    }

    public static Column substring_index(Column text, String delimiter, int count) {
        return Calls.call("substring_index", text, delimiter, count);
    }

    public static Column to_base32(Column text) {
        return Calls.call("to_base32", text);
    }

    public static Column to_binary(Column text) {
        return Calls.call("to_binary", text);
    }

    public static Column to_binary(Column text, Column format) {
        return Calls.call("to_binary", text, format);
    }

    public static Column to_char(Column value, Column format) {
        return Calls.call("to_char", value, format);
    }

    public static Column to_number(Column value, Column format) {
        return Calls.call("to_number", value, format);
    }

    public static Column to_varchar(Column value, Column format) {
        return Calls.call("to_varchar", value, format);
    }

    public static Column translate(Column text, String from, String to) {
        return Calls.call("translate", text, from, to);
    }

    public static Column trim(Column text) {
        return Calls.call("trim", text);
    }

    public static Column trim(Column text, String characters) {
        return Calls.call("trim", text, characters);
    }

    public static Column trim(Column text, Column characters) {
        return Calls.call("trim", text, characters);
    }

    public static Column try_parse_url(Column url, Column part) {
        return Calls.call("try_parse_url", url, part);
    }

    public static Column try_parse_url(Column url, Column part, Column key) {
        return Calls.call("try_parse_url", url, part, key);
    }

    public static Column try_to_binary(Column text) {
        return Calls.call("try_to_binary", text);
    }

    public static Column try_to_binary(Column text, Column format) {
        return Calls.call("try_to_binary", text, format);
    }

    public static Column try_to_number(Column value, Column format) {
        return Calls.call("try_to_number", value, format);
    }

    public static Column try_url_decode(Column text) {
        return Calls.call("try_url_decode", text);
    }

    public static Column try_validate_utf8(Column text) {
        return Calls.call("try_validate_utf8", text);
    }

    public static Column ucase(Column text) {
        return Calls.call("ucase", text);
    }

    public static Column unbase64(Column text) {
        return Calls.call("unbase64", text);
    }

    public static Column upper(Column text) {
        return Calls.call("upper", text);
    }

    public static Column url_decode(Column text) {
        return Calls.call("url_decode", text);
    }

    public static Column url_encode(Column text) {
        return Calls.call("url_encode", text);
    }

    public static Column validate_utf8(Column text) {
        return Calls.call("validate_utf8", text);
    }

    public static Column xxhash64(Column... values) {
        return Calls.of("xxhash64", List.of(values));
    }
}
