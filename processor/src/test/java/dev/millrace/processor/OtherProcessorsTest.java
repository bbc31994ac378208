package dev.millrace.processor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.processor.testing.Program;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OtherProcessorsTest {
    @TempDir
    Path classes;

    /** Generates some classes in the first round. */
    @SupportedAnnotationTypes("*")
    private static final class Maker extends AbstractProcessor {
        private final Map<String, String> files;

        Maker(String sources) {
            this.files = Program.of(sources).files();
        }

        @Override
        public SourceVersion getSupportedSourceVersion() {
            return SourceVersion.latestSupported();
        }

        @Override
        public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
            files.forEach((name, text) -> {
                try (Writer out =
                        processingEnv.getFiler().createSourceFile(name).openWriter()) {
                    out.write(text);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
            files.clear();
            return false;
        }
    }

    private static Processor lombok() throws ReflectiveOperationException {
        return Class.forName("lombok.launch.AnnotationProcessorHider$AnnotationProcessor")
                .asSubclass(Processor.class)
                .getConstructor()
                .newInstance();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void waitsForClassesThatAnotherProcessorMakes(boolean first) throws Exception {
        Object result = Program.of("""
                @Accumulator class Acc extends MadeBase { List<MadeItem> items; }

                @Pipeline(functions = MadeFunction.class) interface P { @Sql("SELECT madeFunction(id) FROM t") Flow<Long> q(Flow<Acc> t); }

                class Main { static Object run() { return Acc_.TYPE + " " + P_.of().q(Flow.of(Acc_.TYPE, List.of(new Acc()))).toList(); } }
                """).withProcessors(first, new Maker("""
                class MadeBase { long id; }

                @Structured record MadeItem(int n) {}

                @ScalarFunction class MadeFunction { long eval(long n) { return n + 1; } }
                """)).run(classes);

        assertThat(result).isEqualTo("ROW<`id` BIGINT NOT NULL, `items` ARRAY<ROW<`n` INT NOT NULL>>> [1]");
    }

    @Test
    void reportsAClassThatNeverAppears() {
        assertThat(Program.of("@Structured record R(List<Missing> items) {}").reports())
                .map(Program.Report::message)
                .anySatisfy(message -> assertThat(message).startsWith("[MR003] R.items: Missing cannot be found"));
    }

    @Test
    void lombokGivesTheSameCodeInEitherOrder() throws Exception {
        String sources = """
                @lombok.Data @Accumulator class Acc { private long n; private boolean isOpen; private Span span; private Fluent fluent; }

                @lombok.Value class Span { int to; int from; }

                class Fluent { @lombok.Getter @lombok.Setter @lombok.experimental.Accessors(fluent = true) private String name; }

                class Main {
                  static Object run() {
                    Acc acc = new Acc();
                    acc.setOpen(true);
                    acc.setSpan(new Span(2, 1));
                    return Acc_.TYPE.serializer().fromBytes(Acc_.TYPE.serializer().toBytes(acc)).toString();
                  }
                }
                """;
        Program before = Program.of(sources).withProcessors(true, lombok());
        Program after = Program.of(sources).withProcessors(false, lombok());

        assertThat(after.run(classes)).isEqualTo("Acc(n=0, isOpen=true, span=Span(to=2, from=1), fluent=null)");
        assertThat(before.reports()).isEmpty();
        assertThat(before.generated()).isEqualTo(after.generated());
    }
}
