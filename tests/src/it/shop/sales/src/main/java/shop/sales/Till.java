package shop.sales;

class Till {
    int number;
}
