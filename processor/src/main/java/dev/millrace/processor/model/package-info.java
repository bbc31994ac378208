/** What the processor has read, as plain values. Writers see only this, never the compiler's mirrors. */
@NullMarked
package dev.millrace.processor.model;

import org.jspecify.annotations.NullMarked;
