package shop.sales;

import dev.millrace.pipeline.Flow;
import java.math.BigDecimal;
import java.util.List;
import shop.catalog.Label_;
import shop.catalog.Price;
import shop.catalog.Product;

final class Main {
    private Main() {}

    public static void main(String[] args) {
        List<Sale> sales =
                List.of(sale("coat", "M", "80.005", 1), sale("hat", null, "12", 5), sale("coat", "M", "75", 2));
        System.out.println(Sale_.TYPE);
        System.out.println(
                Reports_.of(Label_.of("/")).byItem(Flow.of(Sale_.TYPE, sales)).toList());
    }

    private static Sale sale(String name, String size, String price, int quantity) {
        Sale sale = new Sale(new Product(name, size, new Price("EUR", new BigDecimal(price))), quantity, new Till());
        return Sale_.TYPE.serializer().fromBytes(Sale_.TYPE.serializer().toBytes(sale));
    }
}
