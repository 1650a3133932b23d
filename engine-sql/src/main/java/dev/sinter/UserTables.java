package dev.sinter;

import dev.sinter.context.UserCode;
import dev.sinter.extension.Boundary;
import dev.sinter.extension.RowSource;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.TableRelation;
import dev.sinter.source.SourceFilter;
import dev.sinter.text.Names;
import dev.sinter.types.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts the application's tables and rows into the engine's terms. */
final class UserTables {
    private record Rows() implements Boundary.RowForm {
        @Override
        public Class<?> type() {
            return Row.class;
        }

        @Override
        public Object create(StructType type, List<@Nullable Object> fields) {
            return new GenericRowWithSchema(fields.toArray(), type);
        }

        @Override
        public Object fields(Object value) {
            return value instanceof Row row ? fieldsOf(row) : value;
        }
    }

    private UserTables() {}

    static Boundary boundary(String kind, String name, Object code) {
        return new Boundary(name, new UserCode(kind + " " + Names.quote(name), code.getClass()), new Rows());
    }

    static LogicalPlan relation(UserTable table) {
        Boundary boundary = boundary("the table", table.name(), table);
        RowSource.Reader reader = new RowSource.Reader() {
            @Override
            public List<Callable<Stream<?>>> scan(List<String> columns, List<SourceFilter> filters) throws Exception {
                List<Callable<Stream<?>>> partitions = new ArrayList<>();
                for (UserTable.Partition partition : table.scan(columns, filters)) {
                    partitions.add(partition::rows);
                }
                return partitions;
            }

            @Override
            public boolean handles(SourceFilter filter) {
                return table.handles(filter);
            }

            @Override
            public long estimatedRows() {
                return table.estimatedRows();
            }
        };
        return TableRelation.of(boundary.name(), new RowSource(boundary, boundary.run(table::schema), reader));
    }

    private static List<@Nullable Object> fieldsOf(Row row) {
        List<@Nullable Object> fields = new ArrayList<>(row.size());
        for (int i = 0; i < row.size(); i++) {
            fields.add(row.get(i));
        }
        return fields;
    }
}
