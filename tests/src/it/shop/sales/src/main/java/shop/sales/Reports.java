package shop.sales;

import dev.millrace.annotations.Pipeline;
import dev.millrace.annotations.Sql;
import dev.millrace.pipeline.Flow;
import dev.millrace.pipeline.Table;
import dev.millrace.types.Row;
import shop.catalog.Label;

@Pipeline(functions = {Label.class, Dearest.class})
interface Reports {
    @Sql("""
        SELECT label(s.product.name, s.product.size) AS item, SUM(quantity) AS sold, dearest(product) AS top
        FROM sales s
        GROUP BY label(s.product.name, s.product.size)
        """)
    Table<Row> byItem(Flow<Sale> sales);
}
