# Runs once for each row of data.
name: Search shows what matches and nothing else
data:
  - {QUERY: shirt, SHOWN: Oxford shirt, HIDDEN: Denim jacket}
  - {QUERY: MUG, SHOWN: Enamel mug, HIDDEN: Linen shirt}
  - {QUERY: piano, SHOWN: No results, HIDDEN: Linen shirt}
steps:
  - use: shared/sign-in.yaml
  - tap: Search
  - input: {into: Search products, text: "${QUERY}"}
  - tap: Find
  - see: "${SHOWN}"
  - notSee: "${HIDDEN}"
