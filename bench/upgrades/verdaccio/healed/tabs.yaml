name: "Renamed id: the tab bar"
steps:
  - tap: acme-cart
  - see: {id: tabs-el}
