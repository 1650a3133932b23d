package dev.sinter.spark.catalog;

import dev.sinter.SinterException;
import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.ExternalCatalog;
import dev.sinter.catalog.Listing;
import dev.sinter.catalog.SchemaDefinition;
import dev.sinter.context.Settings;
import dev.sinter.spark.query.SparkErrors;
import dev.sinter.table.Table;
import dev.sinter.text.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.catalog.CatalogDatabase;
import org.apache.spark.sql.catalyst.catalog.CatalogUtils;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.spark.sql.classic.SparkSession;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/**
 * What the application's Spark session can name: the tables of its catalogs, and its temporary views. Any of them may
 * read any file, so a session whose file access is restricted can read none, and lists none.
 */
public final class SparkCatalog implements ExternalCatalog {
    private final SparkSession application;
    private final Supplier<Settings> settings;

    public SparkCatalog(SparkSession application, Supplier<Settings> settings) {
        this.application = application;
        this.settings = settings;
    }

    @Override
    public List<String> fullName(List<String> name) {
        return ask(() -> {
            var catalogs = application.sessionState().catalogManager();
            String first = name.get(0);
            boolean complete = name.size() == 1
                    ? tables().getRawTempView(first).isDefined()
                    : tables().isGlobalTempViewDB(first) || catalogs.isCatalogRegistered(first);
            if (complete) {
                return name;
            }
            List<String> full = new ArrayList<>();
            full.add(catalogs.currentCatalog().name());
            if (name.size() == 1) {
                full.addAll(List.of(catalogs.currentNamespace()));
            }
            full.addAll(name);
            return List.copyOf(full);
        });
    }

    @Override
    public boolean has(List<String> name) {
        List<String> full = fullName(name);
        if (full.get(0).equalsIgnoreCase(Catalog.NAME) && full.size() != 1 && full.size() != 3) {
            return false;
        }
        return ask(() -> application.catalog().tableExists(Names.quote(full)));
    }

    @Override
    public Table open(List<String> fullName) {
        SparkTable.checkAccess(fullName, settings.get());
        return ask(() -> SparkTable.open(application, fullName));
    }

    @Override
    public List<String> schemas() {
        return isRestricted() ? List.of() : ask(() -> CollectionConverters.asJava(tables().listDatabases()));
    }

    @Override
    public SchemaDefinition schema(String name) {
        CatalogDatabase database = ask(() -> tables().getDatabaseMetadata(name));
        Map<String, String> properties = new HashMap<>(CollectionConverters.asJava(database.properties()));
        SchemaDefinition.RESERVED_PROPERTIES.forEach(properties::remove);
        return new SchemaDefinition(
                name, database.description(), database.locationUri().toString(), properties);
    }

    @Override
    public boolean createSchema(SchemaDefinition schema) {
        if (isRestricted()) {
            throw new SinterException(
                    "42501", "A session whose file_access is restricted cannot create a schema in Spark's catalog");
        }
        return ask(() -> {
            String name = schema.name();
            if (tables().databaseExists(name)) {
                return false;
            }
            String location = schema.location();
            CatalogDatabase database = new CatalogDatabase(
                    name,
                    Objects.requireNonNullElse(schema.comment(), ""),
                    location == null ? tables().getDefaultDBPath(name) : CatalogUtils.stringToURI(location),
                    scala.collection.immutable.Map.from(CollectionConverters.asScala(schema.properties())));
            tables().createDatabase(database, true);
            return true;
        });
    }

    @Override
    public String currentSchema() {
        return ask(() -> tables().getCurrentDatabase());
    }

    @Override
    public List<Listing> list(String schema) {
        return isRestricted() ? List.of() : ask(() -> listed(schema));
    }

    private List<Listing> listed(String schema) {
        List<Listing> found = new ArrayList<>();
        if (schema.isEmpty()) {
            for (String name : CollectionConverters.asJava(tables().getTempViewNames())) {
                found.add(new Listing("", name, true, null));
            }
            return found;
        }
        Set<String> views = lastingNames(tables().listViews(schema, "*"));
        for (String name : lastingNames(tables().listTables(schema, "*", false))) {
            found.add(new Listing(schema, name, views.contains(name), null));
        }
        return found;
    }

    private static Set<String> lastingNames(Seq<TableIdentifier> tables) {
        Set<String> names = new HashSet<>();
        for (TableIdentifier table : CollectionConverters.asJava(tables)) {
            if (table.database().isDefined()) {
                names.add(table.table());
            }
        }
        return names;
    }

    private boolean isRestricted() {
        return settings.get().restrictions().folders() != null;
    }

    private SessionCatalog tables() {
        return application.sessionState().catalog();
    }

    private <T> T ask(Callable<T> question) {
        return SparkErrors.guard(application, question);
    }
}
