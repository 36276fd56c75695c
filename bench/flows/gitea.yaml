name: File, close and delete an issue in Gitea
env: {TITLE: "Checkout hangs ${unique}"}
steps:
  - tap: Navigation Menu
  - Tap Sign In
  - Type "qa01" into Username or Email Address
  - input: {into: Password, text: Nope-0000-nope}
  - Tap the "Sign In" button
  - Check that "Username or password is incorrect." is shown
  - input: {into: Password, text: "${PASSWORD}"}
  - Tap the "Sign In" button

  - tap: {label: qa01/shop, index: 0}
    expect: The Acme shop
  - tap: Issues
  - Tap New Issue
  - input: {into: Title, text: "${TITLE}"}
  - input: {into: Leave a comment, text: "It **never** ends."}
  - tap: Preview
    expect: It never ends.
  - Tap Create Issue
  - see: {contains: "${TITLE}", type: heading}
  - see: Open

  - Type "Seen again today." into Leave a comment
  - Tap the "Comment" button
  - see: Seen again today.
  - tap: Close Issue
    expect: Closed
  - Scroll to Delete
  - tap: Delete
  - Check that "Delete this issue?" is shown
  - tap: "Yes"
    expect: 0 Closed

  - tap: Sort
  - tap: Oldest
  - see: {label: Add a dark theme, below: Cart total is wrong}
  - input: {into: Search…, text: cart}
  - press: Enter
  - Check that "Add a dark theme" is not shown
  - tap: Cart total is wrong
    expect: Two pears cost as much as three.
  - Go back
  - see: 1 Open

  - tap: Navigation Menu
  - tap: {label: qa01, below: Explore, index: 0}
  - see: Signed in as qa01
  - Tap Sign Out
  - see: A painless, self-hosted Git service
