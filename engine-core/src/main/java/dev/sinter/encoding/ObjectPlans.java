package dev.sinter.encoding;

import dev.sinter.context.UserCode;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Call;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Literal;
import dev.sinter.expression.NamedExpression;
import dev.sinter.expression.ScalarFunction;
import dev.sinter.plan.Filter;
import dev.sinter.plan.Generate;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.TableRelation;
import dev.sinter.query.QueryContext;
import dev.sinter.table.BatchSource;
import dev.sinter.table.ScanRequest;
import dev.sinter.table.Table;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.ObjectType;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;

/** Builds the analyzed plans of typed operators. Each takes columns and gives columns, with objects in between. */
public final class ObjectPlans {
    private ObjectPlans() {}

    /** The application's objects as a table, which each query reads as it is then. */
    public static LogicalPlan scan(Iterable<?> objects, Encoding encoding) {
        return scan(encoding.javaClass().getSimpleName(), new ObjectTable(objects, encoding), encoding);
    }

    /** The columns of a table whose own one column holds objects, as {@link #batches} gives them. */
    public static LogicalPlan scan(String name, Table objects, Encoding encoding) {
        LogicalPlan relation = TableRelation.of(name, objects);
        return serialize(relation.output().get(0), encoding, relation);
    }

    /** Objects that can be iterated once, as the one morsel of a scan. */
    public static BatchSource batches(
            Iterable<?> objects, Encoding encoding, ScanRequest request, QueryContext context) {
        return new ObjectTable(objects, encoding).snapshot().scan(request, context);
    }

    /** The rows whose objects pass a test, with all their columns. */
    public static LogicalPlan filter(
            LogicalPlan input, Encoding from, ZoneId zone, ObjectFunctions.Predicate<?> function) {
        Alias object = construct(input, from, zone);
        LogicalPlan objects = new Project(
                LogicalPlan.<NamedExpression>concat(input.output(), List.of(object)), input, Project.Role.DESERIALIZE);
        Implementation test = Implementation.of(ObjectCalls.class, from.takesNull() ? "test" : "testPresent", function);
        Expression condition = call("filter", test, function, object, AtomicType.BOOLEAN);
        return new Project(input.output(), new Filter(condition, objects));
    }

    public static LogicalPlan map(
            LogicalPlan input, Encoding from, ZoneId zone, ObjectFunctions.Mapping<?, ?> function, Encoding to) {
        LogicalPlan mapped = apply("map", input, from, zone, function, to, new ObjectType(to.javaClass()));
        return serialize(mapped.output().get(0), to, mapped);
    }

    public static LogicalPlan flatMap(
            LogicalPlan input, Encoding from, ZoneId zone, ObjectFunctions.Expansion<?, ?> function, Encoding to) {
        Attribute element = new Attribute("obj", new ObjectType(to.javaClass()));
        LogicalPlan mapped = apply("flatMap", input, from, zone, function, to, new ArrayType(element.type()));
        Generate.Generated generated =
                new Generate.Generated(new Attribute("pos", AtomicType.INT), List.of(element), false);
        return serialize(element, to, new Generate(mapped.output().get(0), generated, Literal.TRUE, false, mapped));
    }

    private static LogicalPlan apply(
            String method, LogicalPlan input, Encoding from, ZoneId zone, Object function, Encoding to, DataType type) {
        Alias object = construct(input, from, zone);
        Expression result =
                call(method, Implementation.of(ObjectCalls.class, method, function, to), function, object, type);
        return new Project(
                List.of(new Alias(result, "obj")),
                new Project(List.of(object), input, Project.Role.DESERIALIZE),
                Project.Role.MAP);
    }

    private static Expression call(String name, Implementation method, Object function, Alias object, DataType type) {
        Implementation calling = method.calling(new UserCode("the function given to " + name, function.getClass()));
        return new Call(new ScalarFunction.Fixed(name + "Function", calling), List.of(object.toAttribute()), type);
    }

    private static Alias construct(LogicalPlan input, Encoding encoding, ZoneId zone) {
        List<Field> columns = new ArrayList<>();
        for (Attribute column : input.output()) {
            columns.add(new Field(column.name(), column.type()));
        }
        ObjectReader reader = encoding.reader(columns, zone);
        List<Attribute> arguments = new ArrayList<>();
        for (int position : reader.columns()) {
            arguments.add(input.output().get(position));
        }
        return new Alias(
                new Call(new Construction(encoding, reader), arguments, new ObjectType(encoding.javaClass())), "obj");
    }

    private static LogicalPlan serialize(Attribute object, Encoding encoding, LogicalPlan input) {
        List<Alias> columns = new ArrayList<>();
        for (Field field : encoding.fields()) {
            columns.add(new Alias(
                    new Call(new FieldRead(encoding, columns.size()), List.of(object), field.type()), field.name()));
        }
        return new Project(columns, input, Project.Role.SERIALIZE);
    }
}
