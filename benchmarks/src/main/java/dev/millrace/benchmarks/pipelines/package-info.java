/** Times a running mean by key in each engine. */
@NullMarked
package dev.millrace.benchmarks.pipelines;

import org.jspecify.annotations.NullMarked;
