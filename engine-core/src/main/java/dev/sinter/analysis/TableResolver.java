package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.cast.CastRules;
import dev.sinter.cast.Casts;
import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.CatalogName;
import dev.sinter.catalog.EntryName;
import dev.sinter.catalog.View;
import dev.sinter.coercion.Widening;
import dev.sinter.context.DeepStack;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.NamedExpression;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.Renaming;
import dev.sinter.plan.TableRelation;
import dev.sinter.table.Table;
import dev.sinter.text.Names;
import dev.sinter.tree.TreeNode;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Looks up a name in FROM: a CTE, then a temporary view, then a table or view of a schema. */
final class TableResolver {
    private static final int MAX_NESTED_VIEWS = 100;
    private static final int SHALLOW_VIEWS = 3;

    /** A statement's size does not show that of its views. This makes its analysis start again on a deep stack. */
    static final class DeepView extends RuntimeException {
        private static final long serialVersionUID = 1;

        DeepView() {
            super(null, null, false, false);
        }
    }

    private TableResolver() {}

    static Relation resolve(List<String> name, AnalysisContext environment) {
        if (isPath(name, environment)) {
            return environment.files().read(Names.key(name.get(0)), name.get(1), Map.of());
        }
        Relation common = name.size() == 1 ? CommonTable.read(name.get(0), environment) : null;
        if (common != null) {
            return common;
        }
        CatalogEntry entry = find(name, environment);
        if (entry.view() != null && environment.catalog().relyOn(entry.id(), environment.cancellation())) {
            entry = find(name, environment);
        }
        return read(entry.seenBy(environment.catalog()), environment);
    }

    static boolean isPath(List<String> name, AnalysisContext environment) {
        return NamedFiles.isPath(name) && !isInSchemaNamedLikeFormat(name, environment.catalog());
    }

    /** Only a plain word is looked up in the external catalog, where that is slow. */
    private static boolean isInSchemaNamedLikeFormat(List<String> name, Catalog catalog) {
        return catalog.find(name) != null
                || (catalog.external() != null && name.get(1).matches("\\w+") && catalog.isExternal(name));
    }

    static Relation read(CatalogEntry entry, AnalysisContext environment) {
        boolean external = entry.externalName() != null;
        for (CatalogEntry open : environment.views()) {
            if (!external && open.id().equals(entry.id())) {
                throw new SinterException("42K0H", "The view " + entry.id() + " reads itself").named("RECURSIVE_VIEW");
            }
        }
        if (entry.cache() == null && entry.view() != null) {
            return expand(entry, entry.view(), environment).qualified(entry.qualifiedName());
        }
        Table table = entry.cache() != null ? entry.cache() : Objects.requireNonNull(entry.table());
        Table present = table.withPresentColumns(environment.files().reader(), environment.cancellation());
        if (present != null) {
            environment.files().dependsOnOutside();
            table = present;
        }
        List<Attribute> columns = columns(present != null ? present.schema() : entry.schema(), entry.qualifiedName());
        // As in Spark, a plan keeps the temporary view of files that it was made with. A cache follows its own inputs.
        boolean follows = !external
                && TreeNode.identical(table, entry.table())
                && (!entry.temporary() || entry.ownRows() != null);
        CatalogName name = follows ? new CatalogName(environment.catalog(), entry.id()) : null;
        return environment.files().withMetadata(Relation.of(new TableRelation(entry.name(), table, columns, name)));
    }

    static List<Attribute> columns(Schema schema, List<String> qualifier) {
        List<Attribute> columns = new ArrayList<>();
        for (Field field : schema.fields()) {
            columns.add(new Attribute(Attribute.newId(), field.name(), field.type(), qualifier, field.limit()));
        }
        return columns;
    }

    static CatalogEntry find(List<String> name, AnalysisContext environment) {
        CatalogEntry entry = environment.catalog().findReadable(name, environment.currentSchema());
        if (entry == null && name.size() == 1 && name.get(0).equalsIgnoreCase("stream")) {
            throw SinterException.unsupported("streaming (FROM STREAM table), and there is no table named `stream`");
        }
        if (entry == null) {
            throw environment.catalog().notFound(name, CommonTable.namesIn(environment));
        }
        if (name.size() == 1 && environment.cameLater(entry.id())) {
            CatalogEntry meant =
                    environment.catalog().findReadable(List.of(Catalog.NAME, environment.currentSchema(), name.get(0)));
            if (meant != null) {
                return meant;
            }
        }
        List<CatalogEntry> views = environment.views();
        if (!entry.temporary() || views.isEmpty() || views.get(views.size() - 1).temporary()) {
            return entry;
        }
        // A temporary view that came later hides nothing from a definition. One that was there first is what it meant.
        CatalogEntry hidden = name.size() > 1
                        || environment
                                .inputs()
                                .defines(views.get(views.size() - 1).id())
                ? null
                : environment.catalog().find(EntryName.lasting(environment.currentSchema(), entry.name()));
        if (hidden == null) {
            throw new SinterException(
                    "42K0F",
                    "A view or function that is not temporary cannot read the temporary view " + Names.quote(name));
        }
        return hidden;
    }

    /** Types that were inferred from files change with nobody's consent, so no cast may round or drop anything. */
    private static boolean stillFits(DataType now, DataType declared, boolean readsFiles) {
        return now.equals(declared)
                || ((!readsFiles || Widening.fits(now, declared)) && CastRules.canCast(now, declared));
    }

    private static Relation expand(CatalogEntry entry, View view, AnalysisContext environment) {
        if (environment.views().size() >= MAX_NESTED_VIEWS) {
            throw new SinterException("54K00", "Views are nested more than " + MAX_NESTED_VIEWS + " deep");
        }
        if (!DeepStack.isCurrent()
                && (view.query().isLarge() || environment.views().size() >= SHALLOW_VIEWS)) {
            throw new DeepView();
        }
        int mentions = environment.files().mentions();
        Relation query = PlanResolver.resolveWhole(view.query(), environment.inside(entry, view));
        boolean readsFiles = environment.files().mentions() > mentions;
        // A definition can hold analyzed plans, which the statement may also read in other ways.
        LogicalPlan plan = Renaming.withNewIds(query.toNamedPlan());
        Map<String, Deque<Attribute>> byName = new HashMap<>();
        for (Attribute column : plan.output()) {
            byName.computeIfAbsent(Names.key(column.name()), key -> new ArrayDeque<>())
                    .add(column);
        }
        List<NamedExpression> columns = new ArrayList<>();
        for (int i = 0; i < view.schema().size(); i++) {
            Field field = view.schema().field(i);
            Deque<Attribute> named = byName.get(Names.key(view.queryColumns().get(i)));
            Attribute column = named == null ? null : named.poll();
            if (column == null || !stillFits(column.type(), field.type(), readsFiles)) {
                throw new SinterException(
                                "51024",
                                "The query of the view " + entry.id() + " no longer gives its column "
                                        + Names.quote(field.name()) + " of type "
                                        + field.type().sql())
                        .named("INCOMPATIBLE_VIEW_SCHEMA_CHANGE");
            }
            boolean same = column.type().equals(field.type()) && column.name().equals(field.name());
            columns.add(
                    same
                            ? column
                            : new Alias(
                                    Casts.to(
                                            column, field.type(), view.dialect().zone()),
                                    field.name()));
        }
        return Relation.of(TreeNode.same(columns, plan.output()) ? plan : new Project(columns, plan));
    }
}
