name: The account's screens all open
steps:
  - use: shared/sign-in.yaml
  - Tap Account
  - repeat:
      times: 3
      steps:
        - tap: Change avatar
          expect: Avatar updated
  - tap: Coupons
    expect: Free gift wrapping
  - Go back
  - Tap Settings
  - tap: Help
    expect: Common questions
  - Go back
  - tap: About
    expect: About Sprout
