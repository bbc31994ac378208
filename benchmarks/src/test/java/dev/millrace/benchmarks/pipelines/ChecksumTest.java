package dev.millrace.benchmarks.pipelines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Flink's cluster is too slow to start here. Its checksum is checked whenever it is measured. */
class ChecksumTest {
    private static final int ROWS = 20 * Readings.KEYS;

    @Test
    void sqlAgreesWithThePlainLoop() {
        assertThat(MillraceJobs.sql(ROWS)).isEqualTo(PlainLoop.run(ROWS));
    }

    @Test
    void theFluentFormAgreesWithThePlainLoop() {
        assertThat(MillraceJobs.fluent(ROWS)).isEqualTo(PlainLoop.run(ROWS));
    }

    @Test
    void aMissingRowFailsTheBenchmark() {
        PipelineBenchmark benchmark = new PipelineBenchmark();
        benchmark.rows = 99;
        benchmark.checksum = PlainLoop.run(100);

        assertThatIllegalStateException().isThrownBy(benchmark::millraceSql).withMessageContaining("checksum");
    }

    @Test
    void theInputUsesEveryKey() {
        assertThat(LongStream.range(0, ROWS)
                        .mapToObj(i -> Readings.at(i).id())
                        .distinct()
                        .count())
                .isEqualTo(Readings.KEYS);
    }
}
