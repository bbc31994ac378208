/** Turns the model into Java source. Nothing here sees a mirror, and nothing here can be the user's fault. */
@NullMarked
package dev.millrace.processor.write;

import org.jspecify.annotations.NullMarked;
