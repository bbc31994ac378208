include("catalog", "sales")
