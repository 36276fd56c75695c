app: com.example.shop
quiet: 0.05
