/** Sources that read files. */
@NullMarked
package dev.millrace.io;

import org.jspecify.annotations.NullMarked;
