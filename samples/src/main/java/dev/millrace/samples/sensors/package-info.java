/** Scalar, table, aggregate and table aggregate functions over temperature readings. */
@NullMarked
package dev.millrace.samples.sensors;

import org.jspecify.annotations.NullMarked;
