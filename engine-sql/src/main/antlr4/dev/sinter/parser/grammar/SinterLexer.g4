// The tokens of Spark's SQL dialect.
lexer grammar SinterLexer;

options { caseInsensitive = true; }

// Keywords have no rules, which keeps the lexer small and quick to warm up: Keywords.java looks each IDENTIFIER up
// among these names. A new keyword also goes into one of the four classes at the end of the parser's grammar.
tokens {
    ALL, AND, ANTI, ANY, ARRAY, AS, ASC, BETWEEN, BOTH, BY, CACHE, CASE, CAST, CLUSTER, COLLATE, COMMENT, CREATE,
    CROSS, CUBE, CURRENT, DESC, DISTINCT, DISTRIBUTE, DIV, DROP, ELSE, END, ESCAPE, EXCEPT, EXISTS, EXPLAIN,
    EXTRACT, FALSE, FILTER, FIRST, FOLLOWING, FOR, FROM, FULL, GLOBAL, GROUP, GROUPING, HAVING, IF, IGNORE, ILIKE,
    IN, INNER, INSERT, INTERSECT, INTERVAL, INTO, IS, JOIN, LAST, LATERAL, LAZY, LEADING, LEFT, LIKE, LIMIT, LOCAL,
    LOCATION, MAP, MINUS, NATURAL, NOT, NULL, NULLS, OFFSET, ON, OPTIONS, OR, ORDER, OUTER, OVER, OVERLAY,
    OVERWRITE, PARTITION, PIVOT, PLACING, POSITION, PRECEDING, QUALIFY, RANGE, RECURSIVE, REPLACE, RESET, RESPECT,
    RIGHT, RLIKE, ROLLUP, ROW, ROWS, SELECT, SEMI, SET, SETS, SOME, SORT, STRUCT, SUBSTRING, TABLE, TABLESAMPLE,
    TEMPORARY, THEN, TIME, TIME_UNIT, TO, TRAILING, TRIM, TRUE, TRY_CAST, UNBOUNDED, UNCACHE, UNION, UNPIVOT, USING,
    VALUES, VIEW, WHEN, WHERE, WINDOW, WITH, WITHIN, ZONE,
    ALTER, ANALYZE, COLUMNS, COMPUTE, DELETE, NOSCAN, QUERY, RENAME, STATISTICS, TABLES, VIEWS,
    DESCRIBE, FUNCTION, FUNCTIONS, SHOW, TRUNCATE
}

// The first rule: every token type below its own is a keyword.
LEFT_PARENTHESIS: '(';
RIGHT_PARENTHESIS: ')';
LEFT_BRACKET: '[';
RIGHT_BRACKET: ']';
COMMA: ',';
DOT: '.';
SEMICOLON: ';';
COLON: ':';
DOUBLE_COLON: '::';
QUESTION_MARK: '?';
ARROW: '->';
DOUBLE_ARROW: '=>';
PIPE_ARROW: '|>';

EQUAL: '=';
DOUBLE_EQUAL: '==';
NULL_SAFE_EQUAL: '<=>';
NOT_EQUAL: '<>';
BANG_EQUAL: '!=';
LESS: '<';
LESS_OR_EQUAL: '<=';
NOT_GREATER: '!>';
GREATER: '>';
GREATER_OR_EQUAL: '>=';
NOT_LESS: '!<';
BANG: '!';

PLUS: '+';
HYPHEN: '-';
ASTERISK: '*';
SLASH: '/';
PERCENT: '%';
TILDE: '~';
AMPERSAND: '&';
CARET: '^';
PIPE: '|';
DOUBLE_PIPE: '||';
SHIFT_LEFT: '<<';

STRING
    : '\'' (~['\\] | '\\' . | '\'\'')* '\''
    | '"' (~["\\] | '\\' . | '""')* '"'
    | 'R\'' ~'\''* '\''
    | 'R"' ~'"'* '"'
    ;

NUMBER
    : DIGIT+ [LSY]
    | (DIGIT+ ('.' DIGIT*)? | '.' DIGIT+) ('E' [+-]? DIGIT+)? ('D' | 'F' | 'BD')?
    ;

IDENTIFIER options { caseInsensitive = false; }: [\p{L}0-9_]+;
QUOTED_IDENTIFIER: '`' (~'`' | '``')* '`';

// These reach the end of the text, so each is the longest match only if the quote is never closed.
UNCLOSED_QUOTE
    : '\'' (~['\\] | '\\' . | '\'\'')* '\\'? EOF
    | '"' (~["\\] | '\\' . | '""')* '\\'? EOF
    | '`' (~'`' | '``')* EOF
    ;

SPACE: [ \t\r\n\f\u000B\u00A0\u1680\u2000-\u200A\u2028\u202F\u205F\u3000\uFEFF]+ -> skip;
LINE_COMMENT: '--' ('\\\n' | ~[\r\n])* -> skip;

// Comments nest. A hint is a comment too, whose text HintBuilder reads.
COMMENT_START: '/*' -> pushMode(IN_COMMENT);

UNKNOWN: .;

fragment DIGIT: [0-9];

mode IN_COMMENT;

INNER_HINT_START: '/*+' -> skip;
INNER_COMMENT_START: '/*' -> pushMode(IN_COMMENT), skip;
COMMENT_END: '*/' -> popMode, skip;
COMMENT_TEXT: (~[*/]+ | .) -> skip;
