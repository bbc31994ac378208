package dev.millrace.tests.builds;

import static dev.millrace.tests.builds.Jars.PROCESSOR_PATH;
import static dev.millrace.tests.builds.Jars.RUNTIME_PATH;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The packaged processor under each compiler's own command line. */
class CompilersIT {
    private static final List<String> STRICT = List.of("-Xlint:all,-processing", "-Werror");

    @TempDir
    Path catalog;

    @TempDir
    Path sales;

    @Test
    void whatMavenBuiltRuns() throws Exception {
        Shop.assertRunsAsModules(
                Shop.BUILT_BY_MAVEN.resolve("catalog/target/classes"),
                Shop.BUILT_BY_MAVEN.resolve("sales/target/classes"));
    }

    @Test
    void javacBuildsModulesWithTheCodeThatMavenGot() throws Exception {
        javac("-p", RUNTIME_PATH, "-d", catalog, Shop.sources("catalog", true)).succeeded();
        javac("-p", Jars.path(catalog, RUNTIME_PATH), "-d", sales, Shop.sources("sales", true))
                .succeeded();

        Shop.assertRunsAsModules(catalog, sales);
        assertThat(Shop.javaFiles(sales))
                .containsKey(Path.of("shop/sales/Dearest_Types.java"))
                .isEqualTo(Shop.javaFiles(Shop.BUILT_BY_MAVEN.resolve("sales/target/generated-sources/annotations")));
    }

    @Test
    void ecjGeneratesWhatJavacDoes(@TempDir Path byEcj) throws Exception {
        String classPath = Jars.path(catalog, RUNTIME_PATH);
        javac("-cp", RUNTIME_PATH, "-d", catalog, Shop.sources("catalog", false))
                .succeeded();
        javac("-cp", classPath, "-d", sales, Shop.sources("sales", false)).succeeded();
        // In another locale and zone too, which must not show.
        Command.jdk(
                        "java",
                        "-Duser.language=tr",
                        "-Duser.timezone=Asia/Tokyo",
                        "-cp",
                        Jars.path(Jars.ECJ, PROCESSOR_PATH),
                        "org.eclipse.jdt.internal.compiler.batch.Main",
                        "-17",
                        "-nowarn",
                        "-cp",
                        classPath,
                        "-d",
                        byEcj,
                        "-s",
                        byEcj,
                        Shop.sources("sales", false))
                .succeeded();

        Shop.assertRuns(catalog, sales);
        Shop.assertRuns(catalog, byEcj);
        assertThat(Shop.javaFiles(byEcj)).isNotEmpty().isEqualTo(Shop.javaFiles(sales));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void lombokMayComeFirstOrLast(boolean first) throws Exception {
        Path source = Files.writeString(sales.resolve("Stock.java"), """
                @lombok.Data @dev.millrace.annotations.Structured
                class Stock {
                    private long count;

                    public static void main(String[] args) {
                        Stock stock = new Stock();
                        stock.setCount(3);
                        System.out.print(Stock_.TYPE.serializer().fromBytes(Stock_.TYPE.serializer().toBytes(stock)));
                    }
                }
                """);
        String processors = first ? Jars.path(Jars.LOMBOK, PROCESSOR_PATH) : Jars.path(PROCESSOR_PATH, Jars.LOMBOK);

        Command.jdk(
                        "javac",
                        "-processorpath",
                        processors,
                        "-cp",
                        Jars.path(Jars.LOMBOK, RUNTIME_PATH),
                        "-d",
                        sales,
                        source)
                .succeeded();

        assertThat(Command.jdk("java", "-cp", Jars.path(sales, RUNTIME_PATH), "Stock")
                        .succeeded())
                .isEqualTo("Stock(count=3)");
    }

    @Test
    @EnabledForJreRange(minVersion = 23)
    void aProcessorOnTheClassPathMustBeSwitchedOn() throws Exception {
        List<Object> arguments = List.of(
                "-cp", PROCESSOR_PATH, "-d", sales, Shop.sources("catalog", false), Shop.sources("sales", false));

        assertThat(Command.jdk("javac", arguments).failed()).contains("cannot find symbol", "Label_");

        Command.jdk("javac", "-proc:full", arguments).succeeded();
        Shop.assertRuns(catalog, sales);
    }

    @Test
    void aMissingRuntimeIsNamed() throws Exception {
        Path visit = Shop.ROOT.resolve("sales/src/main/java/shop/sales/Visit.java");
        Path module = Files.writeString(
                catalog.resolve("module-info.java"), "module visits { requires dev.millrace.annotations; }");
        Path copy = Files.copy(visit, catalog.resolve("Visit.java"));

        assertThat(List.of(
                        javac("-cp", Jars.ANNOTATIONS, "-d", sales, visit).failed(),
                        javac("-p", RUNTIME_PATH, "-d", sales, module, copy).failed()))
                .allSatisfy(output -> assertThat(output).contains("[MR010] Visit", "which is missing", "1 error"));
    }

    @Test
    void theProcessorBringsNoClassThatCouldClash() throws Exception {
        try (ZipFile jar = new ZipFile(Jars.PROCESSOR.toFile())) {
            assertThat(jar.stream().map(ZipEntry::getName).filter(name -> name.endsWith(".class")))
                    .isNotEmpty()
                    .allMatch(name -> name.startsWith("dev/millrace/processor/"));
        }
    }

    private static Command javac(Object... arguments) throws Exception {
        return Command.jdk("javac", STRICT, "-processorpath", PROCESSOR_PATH, List.of(arguments));
    }
}
