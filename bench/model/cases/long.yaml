# Sixty actions on the same few screens, to compare the prompts at its start and its end. It is not scored.
- name: long
  case: >-
    Log in as qa01 with the password ${PASSWORD} and go to the search page.
    Look up "tote", mark the Canvas tote as a favourite and go back.
    Look up "pack", mark the Day pack as a favourite and go back.
    Look up "weekend", mark the Weekend bag as a favourite and go back.
    Look up "enamel", mark the Enamel mug as a favourite and go back.
    Look up "espresso", mark the Espresso cup as a favourite and go back.
    Look up "travel", mark the Travel mug as a favourite and go back.
    Look up "linen", mark the Linen shirt as a favourite and go back.
    Look up "denim", mark the Denim jacket as a favourite and go back.
    Look up "striped", mark the Striped tee as a favourite and go back.
    Look up "merino", mark the Merino jumper as a favourite and go back.
    Look up "rain", mark the Rain shell as a favourite and go back.
    Finally open the orders, where "Order 1002" should be listed.
  steps:
    - Log in: [{input: {into: Username, text: qa01}}, {input: {into: Password, text: "${PASSWORD}"}}, {tap: Sign in}]
    - go to: [{tap: Search}]
    - '"tote"': [{input: {into: Search products, text: tote}}, {tap: Find}]
    - mark: [{tap: Canvas tote}, {tap: Add to favourites}]
    - go back: [back]
    - '"pack"': [{input: {into: Search products, text: pack}}, {tap: Find}]
    - mark: [{tap: Day pack}, {tap: Add to favourites}]
    - go back: [back]
    - '"weekend"': [{input: {into: Search products, text: weekend}}, {tap: Find}]
    - mark: [{tap: Weekend bag}, {tap: Add to favourites}]
    - go back: [back]
    - '"enamel"': [{input: {into: Search products, text: enamel}}, {tap: Find}]
    - mark: [{tap: Enamel mug}, {tap: Add to favourites}]
    - go back: [back]
    - '"espresso"': [{input: {into: Search products, text: espresso}}, {tap: Find}]
    - mark: [{tap: Espresso cup}, {tap: Add to favourites}]
    - go back: [back]
    - '"travel"': [{input: {into: Search products, text: travel}}, {tap: Find}]
    - mark: [{tap: Travel mug}, {tap: Add to favourites}]
    - go back: [back]
    - '"linen"': [{input: {into: Search products, text: linen}}, {tap: Find}]
    - mark: [{tap: Linen shirt}, {tap: Add to favourites}]
    - go back: [back]
    - '"denim"': [{input: {into: Search products, text: denim}}, {tap: Find}]
    - mark: [{tap: Denim jacket}, {tap: Add to favourites}]
    - go back: [back]
    - '"striped"': [{input: {into: Search products, text: striped}}, {tap: Find}]
    - mark: [{tap: Striped tee}, {tap: Add to favourites}]
    - go back: [back]
    - '"merino"': [{input: {into: Search products, text: merino}}, {tap: Find}]
    - mark: [{tap: Merino jumper}, {tap: Add to favourites}]
    - go back: [back]
    - '"rain"': [{input: {into: Search products, text: rain}}, {tap: Find}]
    - mark: [{tap: Rain shell}, {tap: Add to favourites}]
    - go back: [back]
    - open the orders: [{tap: Orders}]
    - '"Order': [{see: Order 1002}]
  stays: [Add to favourites]
  states: [at('/orders')]
  record: {Shoppers.0.favourites.#: "11"}
