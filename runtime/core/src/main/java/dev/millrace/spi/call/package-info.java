/** Functions with their arguments bound. Generated code builds these, for the fluent API and for SQL alike. */
@NullMarked
package dev.millrace.spi.call;

import org.jspecify.annotations.NullMarked;
