package dev.millrace.processor.read;

import dev.millrace.processor.diagnostics.Problem;
import dev.millrace.processor.diagnostics.Trail;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The durations that annotations hold. */
final class Durations {
    private static final Pattern SHORT = Pattern.compile("(\\d{1,14}) ?(ms|s|m|h|d)");
    private static final Map<String, ChronoUnit> UNITS = Map.of(
            "ms",
            ChronoUnit.MILLIS,
            "s",
            ChronoUnit.SECONDS,
            "m",
            ChronoUnit.MINUTES,
            "h",
            ChronoUnit.HOURS,
            "d",
            ChronoUnit.DAYS);

    private Durations() {}

    static long millis(String text, long least, Trail trail) {
        Matcher parts = SHORT.matcher(text);
        try {
            Duration duration = parts.matches()
                    ? Duration.of(Long.parseLong(parts.group(1)), UNITS.get(parts.group(2)))
                    : Duration.parse(text);
            if (!duration.isNegative()
                    && duration.toMillis() >= least
                    && duration.compareTo(ChronoUnit.MILLENNIA.getDuration()) <= 0) {
                return duration.toMillis();
            }
        } catch (DateTimeParseException | ArithmeticException notADuration) {
            // Reported below, as one that is out of range is.
        }
        throw trail.reject(Problem.BAD_DURATION, text, least);
    }
}
