package dev.millrace.benchmarks.compiler;

import dev.millrace.benchmarks.report.MarkdownTable;
import dev.millrace.benchmarks.report.Score;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.util.ListStatistics;

/** Times whole runs of javac, which generate the code and compile it too. */
public final class CompilerSuite {
    private static final List<Integer> SIZES = List.of(10, 100, 1_000);

    private CompilerSuite() {}

    /** Returns the results as Markdown. */
    public static String run(boolean quick) throws IOException, InterruptedException {
        System.err.println("Measuring javac");
        Path work = Files.createTempDirectory(Path.of("benchmarks", "target"), "compiler");
        List<ListStatistics> seconds =
                SIZES.stream().map(unused -> new ListStatistics()).toList();
        for (int round = 0; round < (quick ? 1 : 3); round++) {
            for (int i = 0; i < SIZES.size(); i++) {
                seconds.get(i).addValue(compile(SIZES.get(i), Files.createTempDirectory(work, "run")));
            }
        }
        MarkdownTable table = new MarkdownTable(
                "Seconds for javac, and the ratio to 100 types. The target for 1,000 is at most 12.",
                "Annotated types",
                "Time",
                "Ratio");
        for (int i = 0; i < SIZES.size(); i++) {
            Score score = Score.of(seconds.get(i));
            table.add(String.valueOf(SIZES.get(i)), score.format(), score.ratioTo(Score.of(seconds.get(1))));
        }
        return table.toString();
    }

    private static double compile(int types, Path folder) throws IOException, InterruptedException {
        String processor = System.getProperty("processor.path");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "javac").toString(),
                "-processorpath",
                processor,
                "-cp",
                processor,
                "-d",
                Files.createDirectory(folder.resolve("classes")).toString()));
        Sources.write(types, folder).forEach(file -> command.add(file.toString()));
        long start = System.nanoTime();
        if (new ProcessBuilder(command).inheritIO().start().waitFor() != 0) {
            throw new IllegalStateException("javac has failed on the sources in " + folder);
        }
        return (System.nanoTime() - start) / 1e9;
    }
}
