package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaMethod;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.sinter.expression.Literal;
import dev.sinter.tree.TreeNode;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds what the module exports. What is exported is hard to take back, so each addition is made here on purpose. */
class PublicApiTest {
    private static final JavaClasses ENGINE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.sinter");

    /** The top-level types of each package, besides the data types and the nodes of trees, which all belong. */
    private static final Map<String, String> EXPORTED = Map.of(
            "dev.sinter", """
            CatalogMetadata ColumnInfo DatabaseInfo FunctionInfo TableInfo TablePartition
            Appender ArrayColumns Column ColumnBatch DataFrame DataFrameNaFunctions DataFrameReader
            DataFrameStatFunctions DataFrameWriter Dataset Decimal Encoder Encoders FilterFunction FlatMapFunction
            ForeachFunction Functions MapFunction MemoryUsage ReduceFunction RelationalGroupedDataset Row RowFactory
            RuntimeConfig SaveMode Session SessionCatalog SinterException StorageLevel TruncateToMicros Tuple2 UDF0
            UDF1 UDF2 UDF3 UDF4 UDF5 UDF6 UDFRegistration UserAggregate UserDefinedFunction UserTable
            Aggregator CoGroupFunction FlatMapGroupsFunction ForeachPartitionFunction GenericRow GenericRowWithSchema
            KeyValueGroupedDataset MapGroupsFunction MapPartitionsFunction Observation Option SparkConf SparkContext
            Tuple3 Tuple4 Tuple5 TypedColumn UDF7 UDF8 UDF9 UDF10 UDF11 UDF12 UDF13 UDF14 UDF15 UDF16 UDF17 UDF18 UDF19
            UDF20 UDF21 UDF22 DataFrameWriterV2 RowEncoder MergeIntoWriter WhenMatched WhenNotMatched WhenNotMatchedBySource
            UserTableFunction Window WindowSpec Internals""",
            "dev.sinter.jdbc", "SessionDataSource SinterDataSource SinterDriver",
            "dev.sinter.metrics", """
            CodegenMetrics OperatorMetrics OptimizerStep QueryListener QueryMetrics QueryMonitor QueryProgress
            StageMetrics""",
            "dev.sinter.sql", "functions",
            "dev.sinter.source", "SourceFilter",
            "dev.sinter.types",
                    "DataTypes Field Layout Metadata MetadataBuilder Schema SchemaParser StructField TextLimit TypeKind",
            "dev.sinter.variant", "VariantVal",
            "dev.sinter.expression", """
            ArithmeticRules Domain Domains Facts Frame Implementation ParameterUse ScalarFunction SortOrder Try
            WrittenCall""",
            "dev.sinter.plan", "Hint JoinType Renaming",
            "dev.sinter.tree", "Origin");

    /** Public only because another of Sinter's own packages or jars calls them. */
    private static final Set<String> FOR_SINTER_ITSELF =
            Set.of("Builder.runOn", "SessionDataSource.<init>", "Expression.writtenAs");

    /** What every optimizer rule touches. Other nodes also show the engine their tables, vectors and kernels. */
    private static final Set<String> FOR_RULES =
            Set.of("LogicalPlan", "QueryPlan", "Expression", "Attribute", "Alias", "Arithmetic", "Filter", "Project");

    private final ModuleDescriptorFile module = ModuleDescriptorFile.read();

    PublicApiTest() throws IOException {}

    @Test
    void exportsTheListedTypesAndNoOthers() {
        assertThat(module.exports()).containsExactlyInAnyOrderElementsOf(EXPORTED.keySet());
        assertThat(ENGINE.stream()
                        .filter(type -> type.isTopLevelClass() && module.exported(type))
                        .filter(type -> !type.isAssignableTo(TreeNode.class) && !type.isAssignableTo(DataType.class))
                        .map(JavaClass::getName))
                .containsExactlyInAnyOrderElementsOf(EXPORTED.keySet().stream()
                        .flatMap(name ->
                                Stream.of(EXPORTED.get(name).split("\\s+")).map(type -> name + "." + type))
                        .toList());
    }

    @Test
    void namesOnlyServicesThatExist() {
        assertThat(module.services()).isNotEmpty().allMatch(ENGINE::contain);
    }

    @Test
    void signaturesMentionOnlyExportedTypes() {
        assertThat(usersTypes()
                        .flatMap(type -> type.getMembers().stream())
                        .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
                        .filter(member ->
                                member.getAllInvolvedRawTypes().stream().anyMatch(module.hidden()))
                        .map(PublicApiTest::nameOf)
                        .distinct())
                .containsExactlyInAnyOrderElementsOf(FOR_SINTER_ITSELF);
    }

    /** The engine calls a lambda through an interface of its own. Its methods must be declared again to be callable. */
    @Test
    void interfacesInheritNoMethodFromHiddenOnes() {
        List<JavaClass> interfaces = usersTypes().filter(JavaClass::isInterface).toList();
        assertThat(interfaces)
                .isNotEmpty()
                .allSatisfy(type -> assertThat(type.getMethods())
                        .extracting(JavaMethod::getName)
                        .containsAll(type.getAllMethods().stream()
                                .filter(method -> module.hidden().test(method.getOwner()))
                                .map(JavaMethod::getName)
                                .toList()));
    }

    @Test
    void aRuleReadsAConstantWithoutTheEnginesOwnValues() {
        assertThat(Literal.of(7L).toJava()).isEqualTo(7L);
        assertThat(Literal.of(1, AtomicType.DATE).toJava()).isEqualTo(LocalDate.of(1970, 1, 2));
        assertThat(Literal.nullOf(AtomicType.STRING).toJava()).isNull();
    }

    private Stream<JavaClass> usersTypes() {
        return ENGINE.stream()
                .filter(module::exported)
                .filter(type -> !type.isEquivalentTo(Internals.class))
                .filter(type -> !type.getPackageName().matches("dev\\.sinter\\.(plan|expression)")
                        || FOR_RULES.contains(type.getSimpleName()));
    }

    private static String nameOf(JavaMember member) {
        return member.getOwner().getSimpleName() + "." + member.getName();
    }
}
