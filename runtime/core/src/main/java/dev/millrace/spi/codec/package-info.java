/** How values are written, read, copied and compared. Generated serializers are built on these classes. */
@NullMarked
package dev.millrace.spi.codec;

import org.jspecify.annotations.NullMarked;
