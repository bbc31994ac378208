/** The fluent API, which describes jobs. */
@NullMarked
package dev.millrace.pipeline;

import org.jspecify.annotations.NullMarked;
