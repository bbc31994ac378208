package dev.millrace.function;

import dev.millrace.MillraceException;
import java.util.Map;

/** What a function may ask for in {@code open(FunctionContext)}. */
public interface FunctionContext {
    /** The parameters that the job was given. */
    Map<String, String> parameters();

    /** A parameter of the job, which fails if it has none of this name. */
    default String parameter(String name) {
        String value = parameters().get(name);
        if (value == null) {
            throw new MillraceException("The job has no parameter '" + name + "'. Give it one with Job.withParameter");
        }
        return value;
    }

    default String parameter(String name, String otherwise) {
        return parameters().getOrDefault(name, otherwise);
    }

    /** The job's counter of this name, which starts at zero. All the functions that ask for it add to one total. */
    Counter counter(String name);
}
