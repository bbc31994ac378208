package dev.millrace.function;

/** Which clock a timer goes by. */
public enum TimeDomain {
    /** The watermark, which follows the times of the rows. */
    EVENT_TIME,
    /** The clock on the wall. */
    PROCESSING_TIME
}
