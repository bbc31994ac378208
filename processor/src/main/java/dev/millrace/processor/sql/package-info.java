/** Plans a query. Calcite parses it, resolves its names and gives its structure; the types, and so every conversion, are Millrace's own. */
@NullMarked
package dev.millrace.processor.sql;

import org.jspecify.annotations.NullMarked;
