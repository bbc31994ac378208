package dev.millrace.processor.diagnostics;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Finds the name that the user probably meant. */
public final class NearMiss {
    private NearMiss() {}

    /** The closest of the names, if any is only a slip away. Swapping two letters counts as one slip. */
    public static Optional<String> among(Collection<String> names, String written) {
        int slips = written.length() <= 4 ? 1 : 2;
        DamerauLevenshteinDistance distance = new DamerauLevenshteinDistance(slips);
        ToIntFunction<String> from =
                name -> distance.apply(name.toLowerCase(Locale.ROOT), written.toLowerCase(Locale.ROOT));
        return names.stream()
                .filter(name -> !name.equals(written) && from.applyAsInt(name) >= 0)
                .min(Comparator.comparingInt(from).thenComparing(Comparator.naturalOrder()));
    }

    /** A sentence that suggests the closest name, to follow another, or nothing. */
    public static String suggest(Collection<String> names, String written) {
        return among(names, written)
                .map(name -> " Did you mean '" + name + "'?")
                .orElse("");
    }
}
