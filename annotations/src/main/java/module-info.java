/** The annotations that the Millrace processor reads. */
module dev.millrace.annotations {
    requires static org.jspecify;

    exports dev.millrace.annotations;
}
