package dev.millrace.processor;

import javax.annotation.processing.AbstractProcessor;
import com.google.auto.service.AutoService;
import javax.tools.Diagnostic;
import javax.lang.model.element.Element;
import javax.lang.model.util.ElementFilter;
import dev.millrace.processor.read.GeneratedNames;
import java.util.HashSet;
import dev.millrace.processor.read.Mirrors;
import org.jspecify.annotations.Nullable;
import java.util.Objects;
import dev.millrace.processor.diagnostics.Problem;
import javax.annotation.processing.Processor;
import dev.millrace.processor.diagnostics.Reporter;
import javax.annotation.processing.RoundEnvironment;
import java.util.Set;
import javax.lang.model.SourceVersion;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.annotation.processing.SupportedOptions;
import javax.lang.model.element.TypeElement;

/** Generates {@code X_} for each annotated class {@code X}, or reports why it cannot. One class never holds up another. */
@AutoService(Processor.class)
@SupportedAnnotationTypes("dev.millrace.annotations.*")
@SupportedOptions(MillraceProcessor.SUFFIX_OPTION)
public final class MillraceProcessor extends AbstractProcessor {
    static final String SUFFIX_OPTION = "millrace.suffix";

    /** The top-level classes that are being compiled, as against those that are read from class files. */
    private final Set<String> sources = new HashSet<>();

    private @Nullable Generator generator;

    /** Creates the processor. The compiler calls this. */
    public MillraceProcessor() {}

    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latestSupported();
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        ElementFilter.typesIn(round.getRootElements()).forEach(type -> sources.add(type.getQualifiedName().toString()));
        if (generator == null) {
            generator = new Generator(processingEnv, new Reporter(processingEnv.getMessager(), this::isInSource), suffix());
        }
        generator.run(round);
        // They are Millrace's own, and an annotation that no processor claims is a warning under -Xlint.
        return true;
    }

    private String suffix() {
        String suffix = processingEnv.getOptions().getOrDefault(SUFFIX_OPTION, GeneratedNames.DEFAULT_SUFFIX);
        if (suffix == null || suffix.isEmpty() || !SourceVersion.isIdentifier("X" + suffix)) {
            Problem problem = Problem.BAD_OPTION;
            processingEnv.getMessager().printMessage(Diagnostic.Kind.ERROR, "[" + problem.code() + "] " + problem.describe(SUFFIX_OPTION, Objects.toString(suffix, "")));
            return GeneratedNames.DEFAULT_SUFFIX;
        }
        return suffix;
    }

    private boolean isInSource(Element element) {
        return Mirrors.classesAround(element).stream().anyMatch(type -> sources.contains(type.getQualifiedName().toString()));
    }
}
