package dev.millrace.processor;

import com.google.auto.service.AutoService;
import dev.millrace.processor.diagnostics.Problem;
import dev.millrace.processor.read.GeneratedNames;
import java.util.Objects;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.annotation.processing.SupportedOptions;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/** Generates {@code X_} for each annotated class {@code X}, or reports why it cannot. One class never holds up another. */
@AutoService(Processor.class)
@SupportedAnnotationTypes("dev.millrace.annotations.*")
@SupportedOptions(MillraceProcessor.SUFFIX_OPTION)
public final class MillraceProcessor extends AbstractProcessor {
    static final String SUFFIX_OPTION = "millrace.suffix";

    private @Nullable Generator generator;

    /** Creates the processor. The compiler calls this. */
    public MillraceProcessor() {}

    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latestSupported();
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        if (generator == null) {
            generator = new Generator(processingEnv, suffix());
        }
        generator.run(round);
        return false;
    }

    private String suffix() {
        String suffix = processingEnv.getOptions().getOrDefault(SUFFIX_OPTION, GeneratedNames.DEFAULT_SUFFIX);
        if (suffix == null || suffix.isEmpty() || !SourceVersion.isIdentifier("X" + suffix)) {
            Problem problem = Problem.BAD_OPTION;
            processingEnv
                    .getMessager()
                    .printMessage(
                            Diagnostic.Kind.ERROR,
                            "[" + problem.code() + "] "
                                    + problem.describe(SUFFIX_OPTION, Objects.toString(suffix, "")));
            return GeneratedNames.DEFAULT_SUFFIX;
        }
        return suffix;
    }
}
