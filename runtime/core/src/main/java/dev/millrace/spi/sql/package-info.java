/** What the code that is generated from SQL calls at run time. */
@NullMarked
package dev.millrace.spi.sql;

import org.jspecify.annotations.NullMarked;
