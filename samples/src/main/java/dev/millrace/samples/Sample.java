package dev.millrace.samples;

import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A job as the command line knows it, with the file that it reads when it is given none. */
record Sample(String name, Consumer<Path> job, @Nullable Path bundledInput, String summary) {}
