/** The command line that runs the samples. Each sample has a package of its own. */
@NullMarked
package dev.millrace.samples;

import org.jspecify.annotations.NullMarked;
