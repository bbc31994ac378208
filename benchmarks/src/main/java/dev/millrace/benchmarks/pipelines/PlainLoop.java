package dev.millrace.benchmarks.pipelines;

import dev.millrace.benchmarks.shapes.Reading;
import java.util.HashMap;
import java.util.Map;

/** The running means with no engine. */
final class PlainLoop {
    private PlainLoop() {}

    static long run(int rows) {
        Checksum checksum = new Checksum();
        Map<String, Mean> means = new HashMap<>();
        for (int i = 0; i < rows; i++) {
            Reading reading = Readings.at(i);
            Mean mean = means.get(reading.id());
            if (mean == null) {
                mean = new Mean();
                means.put(reading.id(), mean);
            }
            mean.add(reading.temperature());
            checksum.add(reading.id(), mean.value());
        }
        return checksum.value();
    }
}
