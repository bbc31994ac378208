package dev.millrace.samples.sensors;

import dev.millrace.annotations.ScalarFunction;

/** One value for each row: a hash of a string. */
@ScalarFunction("hashCode")
record HashCode(int factor) {
    int eval(String s) {
        return s.hashCode() * factor - 11111;
    }
}
