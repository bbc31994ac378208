/** Times a round trip through each serializer. */
@NullMarked
package dev.millrace.benchmarks.serializers;

import org.jspecify.annotations.NullMarked;
