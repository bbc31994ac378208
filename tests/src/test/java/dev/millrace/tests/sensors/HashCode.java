package dev.millrace.tests.sensors;

import dev.millrace.annotations.ScalarFunction;

@ScalarFunction("hashCode")
public record HashCode(int factor) {
    int eval(String s) {
        return s.hashCode() * factor - 11111;
    }
}
