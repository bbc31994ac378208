package dev.millrace.benchmarks.pipelines;

/** A row of the result. It is public, as Flink requires. */
public record Average(String id, double tempAvg) {}
