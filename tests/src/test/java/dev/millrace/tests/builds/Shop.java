package dev.millrace.tests.builds;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The consumer project, whose module {@code sales} uses the classes and a function of {@code catalog}. */
final class Shop {
    static final Path ROOT = Path.of("src/it/shop");
    static final Path BUILT_BY_MAVEN = Path.of("target/it/shop");

    private Shop() {}

    static List<Path> sources(String module, boolean withDescriptor) throws IOException {
        return files(ROOT.resolve(module).resolve("src/main/java")).stream()
                .filter(file -> withDescriptor || !file.endsWith("module-info.java"))
                .toList();
    }

    static List<Path> files(Path folder) throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(Files::isRegularFile).sorted().toList();
        }
    }

    /** The text of each Java file under a folder, by its path from there. */
    static Map<Path, String> javaFiles(Path folder) throws IOException {
        Map<Path, String> texts = new TreeMap<>();
        for (Path file : files(folder)) {
            if (file.toString().endsWith(".java")) {
                texts.put(folder.relativize(file), Files.readString(file));
            }
        }
        return texts;
    }

    static void assertRunsAsModules(Path catalog, Path sales) throws IOException, InterruptedException {
        assertOutput(Command.jdk(
                "java", "-p", Jars.path(catalog, sales, Jars.RUNTIME_PATH), "-m", "shop.sales/shop.sales.Main"));
    }

    static void assertRuns(Path catalog, Path sales) throws IOException, InterruptedException {
        assertOutput(Command.jdk("java", "-cp", Jars.path(catalog, sales, Jars.RUNTIME_PATH), "shop.sales.Main"));
    }

    private static void assertOutput(Command main) {
        assertThat(main.succeeded().lines())
                .containsExactly(
                        "ROW<`product` ROW<`name` STRING NOT NULL, `size` STRING, `price` ROW<`amount` DECIMAL(7, 2) NOT NULL, "
                                + "`currency` STRING> NOT NULL>, `quantity` INT NOT NULL, `till` ROW<`number` INT NOT NULL>>",
                        "[[hat, 5, 12.00 EUR], [coat/M, 3, 80.01 EUR]]");
    }
}
