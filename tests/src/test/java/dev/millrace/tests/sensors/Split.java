package dev.millrace.tests.sensors;

import dev.millrace.annotations.TableFunction;
import dev.millrace.function.Collector;

@TableFunction
public record Split(String separator) {
    public record Word(String word, int length) {}

    @SuppressWarnings("StringSplitter")
    void eval(String s, Collector<Word> out) {
        for (String w : s.split(separator)) {
            out.collect(new Word(w, w.length()));
        }
    }
}
