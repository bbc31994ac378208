/** What functions keep between rows. */
@NullMarked
package dev.millrace.state;

import org.jspecify.annotations.NullMarked;
