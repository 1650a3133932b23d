package dev.sinter.function.variant;

import dev.sinter.aggregate.ImperativeAggregate;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Value;
import java.util.List;

/** {@code schema_of_variant_agg}. */
record SchemaAggregate(String name) implements ImperativeAggregate {
    @Override
    public State create(List<DataType> arguments) {
        return new Merged(new VariantSchema());
    }

    @Override
    public List<DataType> partialTypes(List<DataType> arguments) {
        return List.of(AtomicType.VARIANT);
    }

    private record Merged(VariantSchema schema) implements State {
        @Override
        public void update(Value[] arguments) {
            schema.add(arguments[0]);
        }

        @Override
        public void merge(Value[] partial) {
            schema.merge(partial[0]);
        }

        @Override
        public void writePartial(ColumnVector[] columns) {
            columns[0].append(schema.describe());
        }

        @Override
        public void writeResult(ColumnVector column) {
            column.append(new Value().setString(schema.toString()));
        }

        @Override
        public long retainedBytes() {
            return schema.retainedBytes();
        }
    }
}
