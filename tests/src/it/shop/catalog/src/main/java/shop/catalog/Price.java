package shop.catalog;

import dev.millrace.annotations.TypeHint;
import java.math.BigDecimal;

public final class Price {
    private final @TypeHint("DECIMAL(7, 2) NOT NULL") BigDecimal amount;
    private final String currency;

    public Price(String currency, BigDecimal amount) {
        this.amount = amount;
        this.currency = currency;
    }

    public BigDecimal getAmount() {
        return amount;
    }

    public String getCurrency() {
        return currency;
    }
}
