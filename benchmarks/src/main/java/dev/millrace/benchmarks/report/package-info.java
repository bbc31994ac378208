/** Takes scores from JMH and sets them out in tables. */
@NullMarked
package dev.millrace.benchmarks.report;

import org.jspecify.annotations.NullMarked;
