package dev.millrace.tests.builds;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Gradle's incremental mode. It runs only when {@code -Dgradle} names the program. */
@EnabledIfSystemProperty(named = "gradle", matches = ".+")
class GradleIT {
    @TempDir
    Path project;

    @TempDir
    Path home;

    @Test
    void onlyWhatAnEditReachesIsGeneratedAgain() throws Exception {
        for (Path file : Shop.files(Shop.ROOT)) {
            Path copy = project.resolve(Shop.ROOT.relativize(file));
            Files.createDirectories(copy.getParent());
            Files.copy(file, copy);
        }
        Path sources = project.resolve("sales/src/main/java/shop/sales");
        Path classes = project.resolve("sales/build/classes/java/main");
        Path generated = project.resolve("sales/build/generated/sources/annotationProcessor/java/main");

        build();
        Shop.assertRunsAsModules(project.resolve("catalog/build/classes/java/main"), classes);

        edit(sources.resolve("Till.java"), "int number;", "int number; String clerk;");
        assertThat(rebuilt(classes)).contains("Sale_", "Reports_").doesNotContain("Visit", "Visit_", "Dearest_");
        assertThat(generated.resolve("shop/sales/Sale_Types.java")).content().contains("\"clerk\"");

        // A private field of a class that another module holds, two steps from the annotated one.
        edit(project.resolve("catalog/src/main/java/shop/catalog/Price.java"), "DECIMAL(7, 2)", "DECIMAL(9, 3)");
        assertThat(rebuilt(classes)).contains("Sale_", "Dearest_");
        assertThat(generated.resolve("shop/sales/Sale_Types.java")).content().contains("DECIMAL(9, 3)");

        Files.delete(sources.resolve("Visit.java"));
        assertThat(rebuilt(classes)).doesNotContain("Sale_");
        assertThat(List.of(Shop.files(classes), Shop.files(generated)).toString())
                .doesNotContain("Visit");
    }

    private static void edit(Path file, String from, String to) throws IOException {
        Files.writeString(file, Files.readString(file).replace(from, to));
    }

    /** Builds, and gives the names of the classes that were written. */
    private List<String> rebuilt(Path classes) throws Exception {
        FileTime before = FileTime.fromMillis(System.currentTimeMillis());
        build();
        List<String> names = new ArrayList<>();
        for (Path file : Shop.files(classes)) {
            if (Files.getLastModifiedTime(file).compareTo(before) > 0) {
                names.add(file.getFileName().toString().replace(".class", ""));
            }
        }
        return names;
    }

    private void build() throws Exception {
        Command.run(
                        System.getProperty("gradle"),
                        "--no-daemon",
                        "--offline",
                        "--gradle-user-home=" + home,
                        "--project-dir=" + project,
                        "-Pmillrace.version=" + System.getProperty("millrace.version"),
                        "-Pmillrace.repository=" + Path.of("target/repository").toUri(),
                        "classes")
                .succeeded();
    }
}
