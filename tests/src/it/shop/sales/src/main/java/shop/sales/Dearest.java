package shop.sales;

import dev.millrace.annotations.AggregateFunction;
import shop.catalog.Product;

@AggregateFunction
class Dearest {
    static class Best {
        Product product;
    }

    void accumulate(Best best, Product product) {
        if (best.product == null
                || product.price().getAmount().compareTo(best.product.price().getAmount()) > 0) {
            best.product = product;
        }
    }

    String getValue(Best best) {
        return best.product.price().getAmount() + " " + best.product.price().getCurrency();
    }
}
