module shop.catalog {
    requires transitive dev.millrace.runtime;

    exports shop.catalog;
}
