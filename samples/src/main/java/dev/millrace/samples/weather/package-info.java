/** Averages of daily weather by city, in SQL alone. */
@NullMarked
package dev.millrace.samples.weather;

import org.jspecify.annotations.NullMarked;
