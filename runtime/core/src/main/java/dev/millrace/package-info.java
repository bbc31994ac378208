/** The exceptions that Millrace throws. */
@NullMarked
package dev.millrace;

import org.jspecify.annotations.NullMarked;
