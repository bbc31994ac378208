/** The annotation processor. It reads and checks each annotated class into a model, and writes Java from that. */
@NullMarked
package dev.millrace.processor;

import org.jspecify.annotations.NullMarked;
