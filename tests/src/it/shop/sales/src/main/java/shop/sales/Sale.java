package shop.sales;

import dev.millrace.annotations.Structured;
import shop.catalog.Product;

@Structured
record Sale(Product product, int quantity, Till till) {}
