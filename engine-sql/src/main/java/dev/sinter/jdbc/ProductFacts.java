package dev.sinter.jdbc;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.RowIdLifetime;

/** The names, versions, limits and habits that the database metadata reports. */
abstract class ProductFacts extends SupportedFeatures {
    private static final int NO_LIMIT = 0;

    /** These lists name what <code>{fn ...}</code> takes, and that syntax is not supported. */
    private static final String NO_ESCAPE_FUNCTIONS = "";

    @Override
    public final boolean allTablesAreSelectable() {
        return true;
    }

    @Override
    public final boolean nullsAreSortedLow() {
        return true;
    }

    @Override
    public final boolean storesMixedCaseIdentifiers() {
        return true;
    }

    @Override
    public final boolean storesMixedCaseQuotedIdentifiers() {
        return true;
    }

    @Override
    public final boolean nullPlusNonNullIsNull() {
        return true;
    }

    @Override
    public final boolean isCatalogAtStart() {
        return true;
    }

    @Override
    public final boolean locatorsUpdateCopy() {
        return true;
    }

    @Override
    public final boolean allProceduresAreCallable() {
        return false;
    }

    @Override
    public final boolean isReadOnly() {
        return false;
    }

    @Override
    public final boolean nullsAreSortedHigh() {
        return false;
    }

    @Override
    public final boolean nullsAreSortedAtStart() {
        return false;
    }

    @Override
    public final boolean nullsAreSortedAtEnd() {
        return false;
    }

    @Override
    public final boolean usesLocalFiles() {
        return false;
    }

    @Override
    public final boolean usesLocalFilePerTable() {
        return false;
    }

    @Override
    public final boolean storesUpperCaseIdentifiers() {
        return false;
    }

    @Override
    public final boolean storesLowerCaseIdentifiers() {
        return false;
    }

    @Override
    public final boolean storesUpperCaseQuotedIdentifiers() {
        return false;
    }

    @Override
    public final boolean storesLowerCaseQuotedIdentifiers() {
        return false;
    }

    @Override
    public final boolean doesMaxRowSizeIncludeBlobs() {
        return false;
    }

    @Override
    public final boolean dataDefinitionCausesTransactionCommit() {
        return false;
    }

    @Override
    public final boolean dataDefinitionIgnoredInTransactions() {
        return false;
    }

    @Override
    public final boolean autoCommitFailureClosesAllResultSets() {
        return false;
    }

    @Override
    public final boolean generatedKeyAlwaysReturned() {
        return false;
    }

    @Override
    public final boolean ownUpdatesAreVisible(int type) {
        return false;
    }

    @Override
    public final boolean ownDeletesAreVisible(int type) {
        return false;
    }

    @Override
    public final boolean ownInsertsAreVisible(int type) {
        return false;
    }

    @Override
    public final boolean othersUpdatesAreVisible(int type) {
        return false;
    }

    @Override
    public final boolean othersDeletesAreVisible(int type) {
        return false;
    }

    @Override
    public final boolean othersInsertsAreVisible(int type) {
        return false;
    }

    @Override
    public final boolean updatesAreDetected(int type) {
        return false;
    }

    @Override
    public final boolean deletesAreDetected(int type) {
        return false;
    }

    @Override
    public final boolean insertsAreDetected(int type) {
        return false;
    }

    @Override
    public final int getMaxBinaryLiteralLength() {
        return NO_LIMIT;
    }

    @Override
    public final int getMaxCharLiteralLength() {
        return NO_LIMIT;
    }

    @Override
    public final int getMaxColumnNameLength() {
        return NO_LIMIT;
    }

    @Override
    public final int getMaxColumnsInGroupBy() {
        return NO_LIMIT;
    }

    @Override
    public final int getMaxColumnsInIndex() {
        return NO_LIMIT;
    }

    @Override
    public final int getMaxColumnsInOrderBy() {
        return NO_LIMIT;
    }

    @Override
    public final int getMaxColumnsInSelect() {
        return NO_LIMIT;
    }

    @Override
    public final int getMaxColumnsInTable() {
        return NO_LIMIT;
    }

    @Override
    public final int getMaxConnections() {
        return NO_LIMIT;
    }

    @Override
    public final int getMaxCursorNameLength() {
        return NO_LIMIT;
    }

    @Override
    public final int getMaxIndexLength() {
        return NO_LIMIT;
    }

    @Override
    public final int getMaxSchemaNameLength() {
        return NO_LIMIT;
    }

    @Override
    public final int getMaxProcedureNameLength() {
        return NO_LIMIT;
    }

    @Override
    public final int getMaxCatalogNameLength() {
        return NO_LIMIT;
    }

    @Override
    public final int getMaxRowSize() {
        return NO_LIMIT;
    }

    @Override
    public final int getMaxStatementLength() {
        return NO_LIMIT;
    }

    @Override
    public final int getMaxStatements() {
        return NO_LIMIT;
    }

    @Override
    public final int getMaxTableNameLength() {
        return NO_LIMIT;
    }

    @Override
    public final int getMaxTablesInSelect() {
        return NO_LIMIT;
    }

    @Override
    public final int getMaxUserNameLength() {
        return NO_LIMIT;
    }

    @Override
    public final String getUserName() {
        return "";
    }

    @Override
    public final String getDatabaseProductName() {
        return "Sinter";
    }

    @Override
    public final String getDatabaseProductVersion() {
        return SinterDriver.VERSION;
    }

    @Override
    public final String getDriverName() {
        return "Sinter JDBC Driver";
    }

    @Override
    public final String getDriverVersion() {
        return SinterDriver.VERSION;
    }

    @Override
    public final String getIdentifierQuoteString() {
        return "`";
    }

    @Override
    public final String getSQLKeywords() {
        return "ANTI,CACHE,CLUSTER,DISTRIBUTE,DIV,EXPLAIN,ILIKE,LIMIT,MINUS,OFFSET,OVERWRITE,PIVOT,REGEXP,RLIKE,SEMI,"
                + "SHOW,SORT,STRUCT,TABLES,TRUNCATE,UNCACHE,UNPIVOT";
    }

    @Override
    public final String getNumericFunctions() {
        return NO_ESCAPE_FUNCTIONS;
    }

    @Override
    public final String getStringFunctions() {
        return NO_ESCAPE_FUNCTIONS;
    }

    @Override
    public final String getSystemFunctions() {
        return NO_ESCAPE_FUNCTIONS;
    }

    @Override
    public final String getTimeDateFunctions() {
        return NO_ESCAPE_FUNCTIONS;
    }

    @Override
    public final String getSearchStringEscape() {
        return String.valueOf(SearchPattern.ESCAPE);
    }

    @Override
    public final String getExtraNameCharacters() {
        return "";
    }

    @Override
    public final String getSchemaTerm() {
        return "schema";
    }

    @Override
    public final String getProcedureTerm() {
        return "procedure";
    }

    @Override
    public final String getCatalogTerm() {
        return "catalog";
    }

    @Override
    public final String getCatalogSeparator() {
        return ".";
    }

    @Override
    public final int getDriverMajorVersion() {
        return SinterDriver.MAJOR_VERSION;
    }

    @Override
    public final int getDriverMinorVersion() {
        return SinterDriver.MINOR_VERSION;
    }

    @Override
    public final int getDatabaseMajorVersion() {
        return SinterDriver.MAJOR_VERSION;
    }

    @Override
    public final int getDatabaseMinorVersion() {
        return SinterDriver.MINOR_VERSION;
    }

    @Override
    public final int getJDBCMajorVersion() {
        return 4;
    }

    @Override
    public final int getJDBCMinorVersion() {
        return 3;
    }

    @Override
    public final int getDefaultTransactionIsolation() {
        return Connection.TRANSACTION_READ_COMMITTED;
    }

    @Override
    public final int getResultSetHoldability() {
        return ResultSet.HOLD_CURSORS_OVER_COMMIT;
    }

    @Override
    public final int getSQLStateType() {
        return sqlStateSQL;
    }

    @Override
    public final RowIdLifetime getRowIdLifetime() {
        return RowIdLifetime.ROWID_UNSUPPORTED;
    }
}
