/** The annotations that the processor reads. */
@NullMarked
package dev.millrace.annotations;

import org.jspecify.annotations.NullMarked;
