package dev.millrace.processor.testing;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.Compiler;
import com.google.testing.compile.JavaFileObjects;
import dev.millrace.processor.MillraceProcessor;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.annotation.processing.Processor;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;
import org.eclipse.jdt.core.compiler.batch.BatchCompiler;

/**
 * Source text that is compiled with the processor, under {@code -Xlint:all}, and run. A blank line before text at the
 * margin starts a new file. Each file is in package {@code app} unless it names another, and imports the usual packages.
 */
public final class Program {
    private static final String IMPORTS = Stream.of("annotations", "types", "function", "pipeline", "state")
            .map(name -> "import dev.millrace." + name + ".*; ")
            .collect(joining(
                    "",
                    "import java.math.*; import java.time.*; import java.util.*; import org.jspecify.annotations.*; ",
                    ""));

    private static final Pattern FILE = Pattern.compile(
            "(?:package ([\\w.]+);)?(.*?(?:class|record|enum|interface) ([^\\s<({]+).*)", Pattern.DOTALL);

    private final Map<String, String> files = new LinkedHashMap<>();
    private final List<String> options = new ArrayList<>(List.of("-Xlint:all", "-Xlint:-processing"));
    private final List<Processor> before = new ArrayList<>();
    private final List<Processor> after = new ArrayList<>();
    private final List<Path> libraries = new ArrayList<>();
    private Compilation compilation;

    private Program() {}

    public static Program of(String text) {
        Program program = new Program();
        for (String file : text.strip().split("\n\n(?=\\S)", -1)) {
            Matcher parts = FILE.matcher(file);
            assertThat(parts.matches()).as("a class in %s", file).isTrue();
            String packageName = Objects.requireNonNullElse(parts.group(1), "app");
            program.files.put(
                    packageName + "." + parts.group(3), "package " + packageName + "; " + IMPORTS + parts.group(2));
        }
        return program;
    }

    /** The text of each file, by the name of its class. */
    public Map<String, String> files() {
        return files;
    }

    public Program withOptions(String... more) {
        options.addAll(List.of(more));
        return this;
    }

    /** With other processors, which run before or after Millrace's. */
    public Program withProcessors(boolean first, Processor... processors) {
        (first ? before : after).addAll(List.of(processors));
        return this;
    }

    public Program withLibrary(Path classes) {
        libraries.add(classes);
        return this;
    }

    public Compilation compile() {
        if (compilation == null) {
            Stream<File> ownClassPath = Stream.of(
                            System.getProperty("java.class.path").split(File.pathSeparator))
                    .map(File::new);
            compilation = Compiler.javac()
                    .withProcessors(Stream.of(before, List.<Processor>of(new MillraceProcessor()), after)
                            .flatMap(List::stream)
                            .toList())
                    .withOptions(options)
                    .withClasspath(Stream.concat(libraries.stream().map(Path::toFile), ownClassPath)
                            .toList())
                    .compile(files.entrySet().stream()
                            .map(file -> JavaFileObjects.forSourceString(file.getKey(), file.getValue()))
                            .toList());
        }
        return compilation;
    }

    /** The errors and warnings. */
    public List<Report> reports() {
        return compile().diagnostics().stream()
                .filter(diagnostic -> diagnostic.getKind() != Diagnostic.Kind.NOTE)
                .map(diagnostic -> new Report(
                        diagnostic.getKind() == Diagnostic.Kind.ERROR,
                        diagnostic.getMessage(Locale.ROOT),
                        lineOf(diagnostic)))
                .toList();
    }

    /** A diagnostic, with the line that it points at. */
    public record Report(boolean isError, String message, String line) {}

    private static String lineOf(Diagnostic<? extends JavaFileObject> diagnostic) {
        return diagnostic.getSource() == null
                ? ""
                : text(diagnostic.getSource())
                        .lines()
                        .skip(Math.max(0, diagnostic.getLineNumber() - 1))
                        .findFirst()
                        .orElse("");
    }

    /** The text of each generated source file, by its name. */
    public SortedMap<String, String> generated() {
        SortedMap<String, String> sources = new TreeMap<>();
        compile()
                .generatedSourceFiles()
                .forEach(file -> sources.put(file.getName().replace("/SOURCE_OUTPUT/", ""), text(file)));
        return sources;
    }

    private static String text(JavaFileObject file) {
        try {
            return file.getCharContent(true).toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Compiles without an error or a warning, and saves the classes in a folder. */
    public Path saveTo(Path folder) throws IOException {
        assertThat(reports()).isEmpty();

        for (JavaFileObject file : compile().generatedFiles()) {
            if (file.getKind() == JavaFileObject.Kind.CLASS) {
                Path path = folder.resolve(file.getName().replace("/CLASS_OUTPUT/", ""));
                Files.createDirectories(path.getParent());
                try (InputStream in = file.openInputStream()) {
                    Files.copy(in, path, StandardCopyOption.REPLACE_EXISTING);
                }
            }
        }
        return folder;
    }

    /** As {@link #run(Path)}, but with the Eclipse compiler. */
    public Object runWithEcj(Path folder) throws Exception {
        Path sources = Files.createTempDirectory(folder, "sources");
        String classPath = Stream.concat(
                        libraries.stream().map(Path::toString), Stream.of(System.getProperty("java.class.path")))
                .collect(joining(File.pathSeparator));
        List<String> arguments =
                new ArrayList<>(List.of("-17", "-nowarn", "-processor", MillraceProcessor.class.getName()));
        arguments.addAll(List.of("-d", folder.toString(), "-s", sources.toString(), "-cp", classPath));
        for (Map.Entry<String, String> file : files.entrySet()) {
            Path path = sources.resolve(file.getKey().replace('.', '/') + ".java");
            Files.createDirectories(path.getParent());
            arguments.add(Files.writeString(path, file.getValue()).toString());
        }
        StringWriter log = new StringWriter();
        assertThat(BatchCompiler.compile(
                        arguments.toArray(String[]::new), new PrintWriter(log), new PrintWriter(log), null))
                .as("%s", log)
                .isTrue();
        return run(Stream.concat(Stream.of(folder), libraries.stream()).toList());
    }

    /** Compiles cleanly into a folder, and gives what {@code app.Main.run()} returns. */
    public Object run(Path folder) throws Exception {
        return run(Stream.concat(Stream.of(saveTo(folder)), libraries.stream()).toList());
    }

    /** What {@code app.Main.run()} returns, with these folders of classes. */
    public static Object run(List<Path> folders) throws Exception {
        List<URL> urls = new ArrayList<>();
        for (Path folder : folders) {
            urls.add(folder.toUri().toURL());
        }
        try (URLClassLoader loader = new URLClassLoader(urls.toArray(URL[]::new), Program.class.getClassLoader())) {
            Method run = loader.loadClass("app.Main").getDeclaredMethod("run");
            run.setAccessible(true);
            return run.invoke(null);
        } catch (InvocationTargetException e) {
            throw e.getCause() instanceof Exception cause ? cause : e;
        }
    }
}
