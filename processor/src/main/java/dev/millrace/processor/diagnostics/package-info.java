/** The catalogue of what the processor can object to, and how it says so. */
@NullMarked
package dev.millrace.processor.diagnostics;

import org.jspecify.annotations.NullMarked;
