module shop.sales {
    requires dev.millrace.runtime;
    requires shop.catalog;
}
