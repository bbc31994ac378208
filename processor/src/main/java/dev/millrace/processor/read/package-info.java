/** Reads the compiler's mirrors into the model, and rejects what cannot be typed. */
@NullMarked
package dev.millrace.processor.read;

import org.jspecify.annotations.NullMarked;
