package dev.millrace.samples.sensors;

import dev.millrace.annotations.TableFunction;
import dev.millrace.function.Collector;

/** Any number of rows for each row: the parts of a string, with their lengths. */
@TableFunction
record Split(String separator) {
    record Word(String word, int length) {}

    @SuppressWarnings("StringSplitter") // empty parts at the end are meant to be dropped
    void eval(String s, Collector<Word> out) {
        for (String word : s.split(separator)) {
            out.collect(new Word(word, word.length()));
        }
    }
}
