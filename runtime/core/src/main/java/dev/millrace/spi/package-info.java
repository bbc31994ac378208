/** The job graph, and the interfaces between operators, connectors and engines. */
@NullMarked
package dev.millrace.spi;

import org.jspecify.annotations.NullMarked;
