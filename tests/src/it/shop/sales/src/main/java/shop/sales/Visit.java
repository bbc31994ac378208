package shop.sales;

import dev.millrace.annotations.Structured;

/** Nothing else refers to this, so an incremental build has no cause to touch it. */
@Structured
record Visit(long seconds) {}
