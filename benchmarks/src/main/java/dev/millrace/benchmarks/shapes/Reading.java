package dev.millrace.benchmarks.shapes;

import dev.millrace.annotations.Structured;

/** A short string and two numbers. */
@Structured
public record Reading(String id, long timestamp, double temperature) {}
