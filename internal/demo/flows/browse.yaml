name: A product at the end of a long list can be looked over and saved
steps:
  - use: shared/sign-in.yaml
  - Tap Clothing
  - tap: "Price: low to high"
  - see: {label: Pocket tee, above: Striped tee}
  - Scroll to Wool coat
  - Tap Wool coat
  - tap: Add to favourites
    expect: Saved to favourites
  - tap: Size guide
    expect: Find your fit
  - Tap Got it
  - Tap Reviews
  - Check that "Better than I expected" is shown
