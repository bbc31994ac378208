/** The engine that runs a job inside the calling JVM. */
@NullMarked
package dev.millrace.embedded;

import org.jspecify.annotations.NullMarked;
