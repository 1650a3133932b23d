// Spark's SQL dialect. Nearly every choice is made on the next token or two, because ANTLR learns each longer lookahead
// at run time, and slowly in a cold JVM. So there is no left recursion, and alternatives share their beginnings.
parser grammar SinterParser;

options { tokenVocab = SinterTokens; }

singleStatement: statement ';'* EOF;
singleExpression: selectItem EOF;
singleType: type EOF;
singleName: word ('.' word)* EOF;

// Statements

statement
    : withClause?
      (queryBody | insertion | rowChange | FROM relation (',' relation)* lateralView* insertion+) # queryStatement
    | (schemaChange | schemaChoice | schemaInspection)                             # schemaStatement
    | CREATE (OR REPLACE)? (GLOBAL? TEMPORARY)? (tableDefinition | viewDefinition | functionDefinition) # create
    | DROP (TABLE | VIEW) (IF EXISTS)? qualifiedName PURGE?                        # drop
    | TRUNCATE TABLE qualifiedName partitionValues?                                # truncate
    | REFRESH TABLE qualifiedName                                                  # refresh
    | COPY (qualifiedName columnNames? | '(' query ')') (TO | FROM) path=STRING
      ((WITH | OPTIONS)? '(' copyOption (',' copyOption)* ')')? OVERWRITE?         # copy
    | CACHE LAZY? TABLE qualifiedName (OPTIONS optionList)? (AS? query)?           # cache
    | UNCACHE TABLE (IF EXISTS)? qualifiedName                                     # uncache
    | SET (~(';' | VARIABLE) (~';')* | VARIABLE (('=' | '.' | '-' | ':') (~';')*)?)? # set
    | RESET (~';')*                                                                # reset
    | EXPLAIN style=(IDENTIFIER | ANALYZE | EXTENDED | FORMATTED)? statement       # explain
    | (DESC | DESCRIBE) FUNCTION (~';')+                                           # describeFunction
    | (DESC | DESCRIBE) TABLE? detail=(EXTENDED | FORMATTED)? table=qualifiedName
      partitionValues? column=qualifiedName? (AS form=IDENTIFIER)?                 # describeTable
    | (DESC | DESCRIBE) TABLE? path=STRING (WITH optionList)?                      # describeFile
    | (DESC | DESCRIBE) QUERY? query                                               # describeQuery
    | ALTER (TABLE | VIEW) qualifiedName alteration                                # alter
    | ANALYZE TABLE qualifiedName partitionValues?
      COMPUTE STATISTICS analyzedColumns?                                          # analyze
    | SHOW (TABLES detail=(EXTENDED | IDENTIFIER)? | VIEWS)
      ((FROM | IN) qualifiedName)? (LIKE? STRING)?                                 # showTables
    | SHOW IDENTIFIER                                                              # showMemory
    | SHOW scope=(ALL | IDENTIFIER)? FUNCTIONS ((FROM | IN) schema=qualifiedName)?
      (LIKE? (STRING | pattern=qualifiedName))?                                    # showFunctions

    // Definitions of tables
    | (tableChange | tableInspection)                                              # tableStatement

    // Maintenance
    | maintenance                                                                  # maintenanceStatement

    // Transactions
    | transactionControl                                                           # transactionStatement

    // Variables
    | variableChange                                                               # variableStatement
    | EXECUTE IMMEDIATE expression (INTO variableName (',' variableName)*)?
      (USING ('(' selectItem (',' selectItem)* ')' | selectItem (',' selectItem)*))? # executeImmediate

    // Databases
    | CHECKPOINT PURGE?                                                            # checkpoint
    | BACKUP SCHEMA? TO path=STRING                                                # backup

    // SQL functions
    | DROP TEMPORARY? FUNCTION (IF EXISTS)? qualifiedName                          # dropFunction
    | REFRESH FUNCTION qualifiedName                                               # refreshFunction
    ;

insertion
    : INSERT (INTO | OVERWRITE)
      ( directory
      | TABLE? qualifiedName (partitionValues ifNotExists?)? (BY NAME | columnNames)? (REPLACE WHERE replaced=expression)?
      )
      query
    ;

// Changing rows. The builder checks each IDENTIFIER, and which action goes with which rows.

rowChange
    : DELETE FROM changedTable (WHERE expression)?
    | UPDATE changedTable SET assignment (',' assignment)* (WHERE expression)?
    | MERGE (WITH SCHEMA evolution=IDENTIFIER)? INTO changedTable USING relationPrimary ON expression mergeClause+
    ;

changedTable: qualifiedName (AS word | bareAlias)?;
assignment: qualifiedName '=' expression;

mergeClause
    : WHEN NOT? matched=IDENTIFIER (BY side=IDENTIFIER)? (AND condition=expression)? THEN
      ( DELETE
      | UPDATE SET (all='*' | assignment (',' assignment)*)
      | INSERT
        ( all='*'
        | ('(' qualifiedName (',' qualifiedName)* ')')? VALUES '(' values+=expression (',' values+=expression)* ')'
        )
      )
    ;

directory
    : LOCAL? DIRECTORY (path=STRING? USING format=word (OPTIONS optionList)? | path=STRING rowFormat? storedAs?)
    ;

partitionValues: PARTITION '(' partitionValue (',' partitionValue)* ')';
partitionValue: word ('=' expression)?;
copyOption
    : (key=STRING | keyWords+=word ('.' keyWords+=word)*) '='? (setting=(STRING | NUMBER) | bare=word | columnNames)?
    ;
analyzedColumns: NOSCAN | FOR ALL COLUMNS | FOR COLUMNS word (',' word)*;
ifNotExists: IF NOT EXISTS;
optionList: '(' option (',' option)* ')';
option: (key=STRING | word ('.' word)*) '='? setting=(STRING | NUMBER | TRUE | FALSE);

// Maintenance. The builder checks each word that is not a name.

maintenance
    : OPTIMIZE maintained FULL? (WHERE expression)?
      (ZORDER BY ('(' qualifiedName (',' qualifiedName)* ')' | qualifiedName (',' qualifiedName)*))? # optimize
    | REORG TABLE maintained (WHERE expression)? APPLY '(' (~';')*                 # reorganize
    | VACUUM maintained (~';')*                                                    # vacuum
    | RESTORE TABLE? maintained TO? FOR? unit=word AS of=word expression           # restore
    ;

maintained: STRING | qualifiedName;

// Transactions. The builder checks each IDENTIFIER.

transactionControl
    : (BEGIN | START) (IDENTIFIER (','? IDENTIFIER)*)?
    | COMMIT IDENTIFIER?
    | ROLLBACK IDENTIFIER? (TO SAVEPOINT? word)?
    | SAVEPOINT word
    | RELEASE SAVEPOINT? word
    ;

// Schemas. SCHEMA is also spelled DATABASE and NAMESPACE. The builder checks each word that is not a name.

schemaChange
    : CREATE SCHEMA ifNotExists? qualifiedName schemaClause*                       # createSchema
    | DROP SCHEMA (IF EXISTS)? qualifiedName word?                                 # dropSchema
    | ALTER SCHEMA qualifiedName
      ( SET (LOCATION location=STRING | properties=word optionList)
      | unset=word properties=word '(' schemaPropertyKey (',' schemaPropertyKey)* ')'
      )                                                                            # alterSchema
    | COMMENT ON SCHEMA qualifiedName IS (STRING | NULL)                           # commentOnSchema
    ;

schemaChoice
    : (SET | USE) CATALOG (STRING | word)                                          # useCatalog
    | USE SCHEMA? qualifiedName                                                    # useSchema
    | CLEAR CACHE                                                                  # clearCache
    | REFRESH STRING                                                               # refreshPath
    | ANALYZE TABLES ((FROM | IN) qualifiedName)? COMPUTE STATISTICS NOSCAN?       # analyzeSchema
    ;

schemaInspection
    : (DESC | DESCRIBE) SCHEMA word? qualifiedName                                 # describeSchema
    | SHOW SCHEMAS ((FROM | IN) qualifiedName)? (LIKE? STRING)?                    # showSchemas
    | SHOW CURRENT SCHEMA                                                          # showCurrentSchema
    | SHOW CATALOGS (LIKE? STRING)?                                                # showCatalogs
    | SHOW COLUMNS (FROM | IN) table=qualifiedName ((FROM | IN) schema=qualifiedName)? # showColumns
    ;

schemaClause: COMMENT STRING | LOCATION STRING | WITH word optionList;
schemaPropertyKey: key=STRING | word ('.' word)*;

// Definitions of tables

tableDefinition
    : EXTERNAL? TABLE ifNotExists? table=qualifiedName (LIKE model=qualifiedName | tableElements)? tableClause*
      (AS? query)?
    ;

viewDefinition: VIEW ifNotExists? qualifiedName tableElements? (tableClause | schemaBinding)* (AS query)?;
schemaBinding: WITH SCHEMA TYPE? IDENTIFIER;
tableElements: '(' tableElement (',' tableElement)* ')';
tableElement: constraint | columnDefinition;
columnDefinition: word type? columnOption*;
columnOption: NOT? NULL | COMMENT STRING+ | DEFAULT expression | constraint;

constraint
    : (CONSTRAINT label=word)?
      ( CHECK '(' expression ')'
      | (PRIMARY KEY | UNIQUE) own=columnNames?
      | (FOREIGN KEY own=columnNames)? REFERENCES qualifiedName columnNames?
      )
      constraintTrait*
    ;

constraintTrait: NOT? ENFORCED | RELY | NORELY | DISABLE | NOVALIDATE;

tableClause
    : USING format=qualifiedName
    | (OPTIONS | TBLPROPERTIES) optionList
    | (LOCATION | COMMENT) STRING+
    | PARTITIONED BY '(' partitionField (',' partitionField)* ')'
    | CLUSTER BY clustering
    | CLUSTERED BY columnNames (SORTED BY '(' bucketOrder (',' bucketOrder)* ')')? INTO NUMBER BUCKETS
    | SKEWED BY columnNames ON '(' expression (',' expression)* ')' (STORED AS DIRECTORIES)?
    | DEFAULT COLLATION collation=word
    | rowFormat
    | storedAs
    ;

partitionField: transform=word '(' transformArgument (',' transformArgument)* ')' | columnDefinition;
transformArgument: word | NUMBER | STRING;
clustering: '(' qualifiedName (',' qualifiedName)* ')' | IDENTIFIER;
bucketOrder: word (ASC | DESC)?;
rowFormat: ROW FORMAT (SERDE STRING (WITH SERDEPROPERTIES optionList)? | DELIMITED delimiter*);

delimiter
    : (FIELDS | LINES | COLLECTION word | MAP word) TERMINATED BY STRING
    | ESCAPED BY STRING
    | NULL DEFINED AS STRING
    ;

storedAs
    : STORED AS (INPUTFORMAT input=STRING OUTPUTFORMAT output=STRING | format=word)
    | STORED BY handler=(STRING | IDENTIFIER) (WITH SERDEPROPERTIES optionList)?
    ;

alteration
    : RENAME TO qualifiedName                                                      # renameTo
    | RENAME COLUMN qualifiedName TO word                                          # renameColumn
    | ADD (COLUMN | COLUMNS) ('(' newColumn (',' newColumn)* ')' | newColumn (',' newColumn)*) # addColumns
    | DROP (COLUMN | COLUMNS) (IF EXISTS)?
      ('(' qualifiedName (',' qualifiedName)* ')' | qualifiedName (',' qualifiedName)*) # dropColumns
    | (ALTER | CHANGE) COLUMN? columnChange (',' columnChange)*                    # alterColumns
    | SET TBLPROPERTIES optionList                                                 # setProperties
    | UNSET TBLPROPERTIES (IF EXISTS)? '(' propertyKey (',' propertyKey)* ')'      # unsetProperties
    | partitionValues? SET LOCATION STRING                                         # setLocation
    | partitionValues? SET
      (SERDE STRING (WITH SERDEPROPERTIES optionList)? | SERDEPROPERTIES optionList) # setSerde
    | partitionValues RENAME TO partitionValues                                    # renamePartition
    | ADD ifNotExists? newPartition+                                               # addPartitions
    | DROP (IF EXISTS)? partitionValues (',' partitionValues)* PURGE?              # dropPartitions
    | RECOVER PARTITIONS                                                           # recoverPartitions
    | CLUSTER BY clustering                                                        # clusterBy
    | ADD constraint                                                               # addConstraint
    | DROP CONSTRAINT (IF EXISTS)? word reach=IDENTIFIER?                          # dropConstraint
    | schemaBinding                                                                # bindSchema
    | AS? query                                                                    # replaceQuery
    ;

newColumn: qualifiedName type columnOption* columnPlace?;
columnPlace: FIRST | AFTER word;

// The last form is Hive's, which states the column anew.
columnChange
    : qualifiedName
      ( TYPE type | COMMENT STRING | columnPlace | (SET | DROP) NOT NULL | SET DEFAULT expression | DROP DEFAULT
      | newColumn
      )
    ;

newPartition: partitionValues (LOCATION STRING)?;
propertyKey: STRING | word ('.' word)*;
columnComment: qualifiedName IS (STRING | NULL);

tableChange
    : REPLACE tableDefinition                                                      # replaceTable
    | COMMENT ON (TABLE | VIEW | COLUMN) qualifiedName IS (STRING | NULL)          # commentOn
    | COMMENT ON TABLE qualifiedName COLUMN '(' columnComment (',' columnComment)* ')' # commentOnColumns
    | MSCK? REPAIR TABLE qualifiedName (action=word PARTITIONS)?                   # repairTable
    | LOAD data=word LOCAL? INPATH STRING OVERWRITE? INTO TABLE qualifiedName partitionValues? # loadData
    ;

tableInspection
    : SHOW TABLE EXTENDED ((FROM | IN) qualifiedName)? LIKE STRING partitionValues? # showTableExtended
    | SHOW TBLPROPERTIES qualifiedName ('(' propertyKey ')')?                      # showProperties
    | SHOW PARTITIONS qualifiedName partitionValues?                               # showPartitions
    | SHOW CREATE TABLE qualifiedName (AS SERDE)?                                  # showCreateTable
    ;

// SQL functions. The forms with AS are parsed only to be refused by name.

functionDefinition
    : FUNCTION ifNotExists? qualifiedName
      ( '(' (parameters+=functionSlot (',' parameters+=functionSlot)*)? ')'
        (RETURNS (TABLE ('(' columns+=functionSlot (',' columns+=functionSlot)* ')')? | type))?
        characteristics (RETURN (query | expression) | AS (~';')+)?
      | AS (~';')+
      )
    ;

functionSlot: word type functionSlotOption*;
functionSlotOption: DEFAULT expression | COMMENT STRING | NOT NULL;

// The builder knows the phrases, such as READS SQL DATA.
characteristics: (~(RETURN | AS | '(' | '<' | ';'))*;

// Variables. VARIABLE is also spelled VAR.

variableChange
    : DECLARE (OR REPLACE)? VARIABLE? variableName (',' variableName)*
      (type variableDefault? | variableDefault)                                    # declareVariables
    | SET VARIABLE
      ( variableName '=' expression (',' variableName '=' expression)*
      | '(' variableName (',' variableName)* ')' '=' '(' query ')'
      )                                                                            # setVariables
    | DROP TEMPORARY VARIABLE (IF EXISTS)? variableName                            # dropVariable
    ;

variableName: word ('.' word)*;
variableDefault: (DEFAULT | '=') expression;

// Queries

query: withClause? queryBody;
withClause: WITH RECURSIVE? namedQuery (',' namedQuery)*;

queryBody
    : intersection setOperation* pipe*
      orderBy? distribution* windowClause? (LIMIT limit=expression)? (OFFSET offset=expression)?
    ;

namedQuery: name columnNames? recursionLevel? AS? '(' query ')';

// Here and below, a word that means something in one place only is an IDENTIFIER, which the builder checks.
recursionLevel: max=IDENTIFIER recursion=IDENTIFIER level=IDENTIFIER NUMBER;

setOperation: kind=(UNION | EXCEPT | MINUS) quantifier? intersection;
intersection: queryPrimary intersectOperation*;
intersectOperation: INTERSECT quantifier? queryPrimary;
quantifier: ALL | DISTINCT;

queryPrimary: select | TABLE qualifiedName | inlineTable | '(' query ')' | report=tableReport;

select
    : ( SELECT quantifier? selectItem (',' selectItem)* (FROM relation (',' relation)* lateralView*)?
      | FROM relation (',' relation)* lateralView* (SELECT quantifier? selectItem (',' selectItem)* lateralView*)?
      )
      (WHERE where=expression)?
      groupBy?
      (HAVING having=expression)?
      windowClause?
      (QUALIFY qualify=expression)?
    ;

selectItem: expression (AS (word | columnNames) | bareAlias)?;

groupBy: GROUP BY groupingElement (',' groupingElement)* (WITH kind=(ROLLUP | CUBE) | groupingSets)?;

// ROLLUP (a, b) and CUBE (a, b) read as calls, and (a, b) as a row.
groupingElement: groupingSets | '(' ')' | expression;
groupingSets: GROUPING SETS '(' groupingElement (',' groupingElement)* ')';

orderBy: ORDER BY sortItem (',' sortItem)*;
distribution: kind=(CLUSTER | DISTRIBUTE | SORT) BY sortItem (',' sortItem)*;
sortItem: expression (ASC | DESC)? (NULLS (FIRST | LAST))?;

windowClause: WINDOW namedWindow (',' namedWindow)*;
namedWindow: name AS window;
window: name | '(' (name | partitionBy? windowOrder? frame?) ')';
partitionBy: (PARTITION | DISTRIBUTE | CLUSTER) BY expression (',' expression)*;
windowOrder: (ORDER | SORT) BY sortItem (',' sortItem)*;
frame: (ROWS | RANGE) (BETWEEN frameBound AND frameBound | frameBound);
frameBound: CURRENT ROW | (UNBOUNDED | value) (PRECEDING | FOLLOWING);

// Pipes. PipeSymbols.java makes '|>' of a '|' that stands for it.

pipe: '|>' pipeOperator intersectOperation* setOperation*;

pipeOperator
    : SELECT quantifier? selectItem (',' selectItem)* groupBy? windowClause?
    | EXTEND selectItem (',' selectItem)*
    | SET pipeAssignment (',' pipeAssignment)*
    | DROP qualifiedName (',' qualifiedName)*
    | AS word
    | WHERE where=expression
    | AGGREGATE (pipeKeys | selectItem (',' selectItem)* pipeKeys?)
    | setKind=(UNION | EXCEPT | MINUS | INTERSECT) quantifier? queryPrimary
    | join | pivot | unpivot | sample
    | (orderBy | distribution+ | windowClause) (LIMIT limit=expression)?
    | LIMIT limit=expression (OFFSET offset=expression)?
    | OFFSET offset=expression
    ;

pipeAssignment: qualifiedName '=' expression;
pipeKeys: GROUP BY (groupingSets | selectItem (',' selectItem)* (WITH (ROLLUP | CUBE) | groupingSets)?);

// Relations

relation: relationPrimary (join | pivot | unpivot)*;
join: NATURAL? joinType? JOIN relationPrimary (ON expression | USING columnNames)?;
joinType: INNER | CROSS | LEFT (OUTER | SEMI | ANTI)? | (RIGHT | FULL) OUTER? | SEMI | ANTI;

relationPrimary
    : inlineTable
    | path=STRING travel=timeTravel? (WITH optionList)? sample? tableAlias?
    | LATERAL? ( qualifiedName (tableArguments ordinality? | travel=timeTravel? (WITH optionList)?)
               | '(' query ')' | '(' relation ')'
               ) sample? tableAlias?
    ;

// Versions of a table. The builder checks each IDENTIFIER.
timeTravel: FOR? unit=IDENTIFIER AS of=IDENTIFIER value | '@' point=(IDENTIFIER | NUMBER);
tableReport: (DESC | DESCRIBE) (HISTORY | DETAIL) maintained;

sample
    : TABLESAMPLE method=IDENTIFIER?
      '(' ( bucket=IDENTIFIER taken=NUMBER out=IDENTIFIER of=IDENTIFIER all=NUMBER (ON expression)?
          | amount=expression (ROWS | unit=IDENTIFIER)?
          ) ')'
      (repeatable=IDENTIFIER '(' negativeSeed='-'? seed=NUMBER ')')?
    ;

pivot
    : PIVOT '(' aggregates+=selectItem (',' aggregates+=selectItem)*
      FOR (qualifiedName | '(' qualifiedName (',' qualifiedName)* ')')
      IN '(' values+=selectItem (',' values+=selectItem)* ')' ')' tableAlias?
    ;

unpivot
    : UNPIVOT (nulls=IDENTIFIER NULLS)? '(' (valueName=word | columnNames) FOR label=word
      IN '(' unpivotGroup (',' unpivotGroup)* ')' ')' tableAlias?
    ;

unpivotGroup: (qualifiedName | '(' qualifiedName (',' qualifiedName)* ')') (AS? word)?;

lateralView
    : LATERAL VIEW OUTER? qualifiedName tableArguments table=bareAlias?
      ((AS word | firstColumn=bareAlias) (',' word)*)?
    ;

ordinality: WITH IDENTIFIER;
tableArguments: '(' (argument (',' argument)*)? ')';
inlineTable: VALUES expression (',' expression)* tableAlias?;
tableAlias: (AS word | bareAlias) columnNames? | AS columnNames;
columnNames: '(' word (',' word)* ')';

// Expressions

expression: conjunction (OR conjunction)*;
conjunction: predicate (AND predicate)*;
predicate: negations+=(NOT | '!')* value test?;

test
    : negation=(NOT | '!')? (between | in | like)
    | IS negation=(NOT | '!')? (truth=(NULL | TRUE | FALSE | IDENTIFIER) | DISTINCT FROM value)
    ;

between: BETWEEN value AND value;
in: IN '(' (query | expression (',' expression)*) ')';

like
    : kind=(LIKE | ILIKE | RLIKE)
      (quantity=(ANY | SOME | ALL) '(' expression (',' expression)* ')' | value (ESCAPE STRING)?)
    ;

// A flat list. BinaryOperators.java has the precedences.
value: operand (operator operand)*;

// A right shift is several tokens, so that array<array<int>> closes twice.
operator
    : '*' | '/' | '%' | DIV | '+' | '-' | '||' | '<<' | '&' | '^' | '|'
    | '=' | '==' | '<=>' | '<>' | '!=' | '<' | '<=' | '!>' | '>=' | '!<'
    | '>' ('>' '>'?)?
    ;

operand: signs+=('-' | '+' | '~')* primary suffix*;
suffix: '.' (word call? | star) | '[' value ']' | '::' type | COLLATE word | ':' variantPath;
variantPath: (word | pathBracket) ('.' word | pathBracket)*;
pathBracket: '[' (NUMBER | STRING) ']';

// With ??, WHEN and FROM are keywords before they are columns, so that WHEN :x holds a parameter and no path.
primary
    : identifier (call | STRING)?                                                         # named
    | NUMBER                                                                              # number
    | STRING+                                                                             # string
    | (NULL | TRUE | FALSE)                                                               # constant
    | INTERVAL (intervalPart+ (TO TIME_UNIT)? | STRING)                                   # interval
    | star                                                                                # allColumns
    | '(' query ')'                                                                       # scalarSubquery
    | '(' rowField (',' rowField)* ')'                                                    # parenthesized
    | EXISTS '(' (query | argument (',' argument)*) ')'                                   # exists
    | CASE subject=expression?? whenClause+ (ELSE otherwise=expression)? END              # caseWhen
    | (CAST | TRY_CAST) '(' expression AS type ')'                                        # cast
    | EXTRACT '(' (word FROM | STRING ',') expression ')'                                 # extract
    | SUBSTRING '(' expression ((FROM | ',') expression ((FOR | ',') expression)?)? ')'   # substring
    | OVERLAY '(' expression (PLACING | ',') expression
      (FROM | ',') expression ((FOR | ',') expression)? ')'                               # overlay
    | POSITION '(' value (IN value | (',' value)*) ')'                                    # position
    | TRIM '(' side=(BOTH | LEADING | TRAILING)?
      first=expression?? ((FROM | ',') second=expression)? ')'                            # trim
    | ('?' | ':' word)                                                                    # parameter
    | (formKeyword | ALL | TABLE | VALUES)                                                # keywordColumn
    ;

star: '*' (EXCEPT '(' qualifiedName (',' qualifiedName)* ')')?;
rowField: expression (AS word)?;
whenClause: WHEN expression THEN expression;
intervalPart: sign=('+' | '-')? amount=(NUMBER | STRING) TIME_UNIT;

call
    : '(' (quantifier? argument (',' argument)* inner=nullTreatment?)? ')'
      (WITHIN GROUP '(' orderBy ')')?
      (FILTER '(' WHERE filter=expression ')')?
      outer=nullTreatment?
      (OVER window)?
    ;

argument: expression ('->' expression | '=>' expression | AS word | bareAlias)?;
nullTreatment: (IGNORE | RESPECT) NULLS;

// Types

type
    : ARRAY '<' type '>'                                          # arrayType
    | MAP '<' type ',' type '>'                                   # mapType
    | STRUCT ('<' (structField (',' structField)*)? '>' | '<>')   # structType
    | INTERVAL (TIME_UNIT (TO TIME_UNIT)?)?                       # intervalType
    | (IDENTIFIER | TIME) ('(' NUMBER (',' NUMBER)* ')')?
      ((WITHOUT | WITH LOCAL) TIME ZONE | COLLATE word)?          # namedType
    ;

structField: word ':'? type (NOT NULL)? (COMMENT STRING+)?;

// Names. As in Spark, a keyword is a name wherever that leaves no doubt.

qualifiedName: name ('.' word)*;
name: identifier | formKeyword;

// A column or a function.
identifier: IDENTIFIER | QUOTED_IDENTIFIER | softKeyword | clauseKeyword;

// An alias without AS, which must not look like the next clause.
bareAlias: IDENTIFIER | QUOTED_IDENTIFIER | softKeyword | formKeyword;

// Where nothing but a name can stand, such as after AS or a dot.
word: IDENTIFIER | QUOTED_IDENTIFIER | softKeyword | clauseKeyword | formKeyword | reservedKeyword;

softKeyword
    : ANY | ARRAY | ASC | BOTH | BY | CACHE | COMMENT | CREATE | CUBE | CURRENT | DESC | DROP | EXPLAIN | FIRST
    | FOLLOWING | GLOBAL | GROUPING | IF | INSERT | INTO | LAST | LAZY | LEADING | LOCAL | LOCATION | MAP | NULLS
    | OPTIONS | OUTER | OVERWRITE | PARTITION | PLACING | PRECEDING | RANGE | RECURSIVE | REPLACE | RESET | ROLLUP
    | ROW | ROWS | SET | SETS | SOME | STRUCT | TEMPORARY | TIME | TIME_UNIT | TO | TRAILING | UNBOUNDED | UNCACHE
    | ALTER | ANALYZE | COLUMNS | COMPUTE | DELETE | NOSCAN | QUERY | RENAME | STATISTICS | TABLES | VIEWS
    | VIEW | ZONE | DESCRIBE | FUNCTION | FUNCTIONS | SHOW | TRUNCATE | REFRESH | PARTITIONED | COPY | DIRECTORY
    | WITHOUT | MERGE | UPDATE

    // Schemas
    | CATALOG | CATALOGS | CLEAR | SCHEMA | SCHEMAS | USE

    // Definitions of tables
    | ADD | AFTER | BUCKETS | CHANGE | CHECK | CLUSTERED | COLLATION | COLLECTION | COLUMN | CONSTRAINT | DEFAULT
    | DEFINED | DELIMITED | DIRECTORIES | DISABLE | ENFORCED | ESCAPED | EXTENDED | EXTERNAL | FIELDS | FOREIGN
    | FORMAT | FORMATTED | INPATH | INPUTFORMAT | KEY | LINES | LOAD | MSCK | NAME | NORELY | NOVALIDATE
    | OUTPUTFORMAT | PARTITIONS | PRIMARY | PURGE | RECOVER | REFERENCES | RELY | REPAIR | SERDE | SERDEPROPERTIES
    | SKEWED | SORTED | STORED | TBLPROPERTIES | TERMINATED | TYPE | UNIQUE | UNSET

    // Variables
    | DECLARE | EXECUTE | IMMEDIATE | VARIABLE

    // Databases
    | BACKUP | CHECKPOINT

    // SQL functions
    | RETURN | RETURNS

    // Maintenance
    | APPLY | DETAIL | HISTORY | OPTIMIZE | REORG | RESTORE | VACUUM | ZORDER

    // Transactions
    | BEGIN | COMMIT | RELEASE | ROLLBACK | SAVEPOINT | START

    // Pipes
    | AGGREGATE | EXTEND
    ;

// Each continues an expression, or begins a clause after one.
clauseKeyword
    : AND | ANTI | BETWEEN | CLUSTER | COLLATE | CROSS | DISTRIBUTE | DIV | ELSE | END | ESCAPE | EXCEPT | FILTER
    | FOR | FULL | GROUP | HAVING | IGNORE | ILIKE | IN | INNER | INTERSECT | IS | JOIN | LEFT | LIKE | LIMIT
    | MINUS | NATURAL | OFFSET | ON | OR | ORDER | OVER | PIVOT | QUALIFY | RESPECT | RIGHT | RLIKE | SEMI | SORT
    | TABLESAMPLE | THEN | UNION | UNPIVOT | USING | WINDOW | WITHIN
    ;

// Each begins an expression with a syntax of its own.
formKeyword
    : CAST | EXISTS | EXTRACT | INTERVAL | OVERLAY | POSITION | SUBSTRING | TRIM | TRY_CAST
    ;

reservedKeyword
    : ALL | AS | CASE | DISTINCT | FALSE | FROM | LATERAL | NOT | NULL | SELECT | TABLE | TRUE | VALUES | WHEN
    | WHERE | WITH
    ;
