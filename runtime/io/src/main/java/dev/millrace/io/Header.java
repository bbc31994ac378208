package dev.millrace.io;

/** Whether the first row of a file holds the names of its columns. */
enum Header {
    DETECTED,
    PRESENT,
    ABSENT
}
