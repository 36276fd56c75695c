name: Work the AdminLTE dashboard
steps:
  - see: New Orders
  - Tap Donut
  - see: In-Store Sales
  - Scroll to Quick Email
  - input: {into: "Email to:", text: qa01@example.test}
  - Type "Weekly sales" into Subject
  - see: {label: "Email to:", value: qa01@example.test}

  - tap: Toggle navigation
  - Tap UI Elements
  - Tap Modals
  - Tap the "Launch Default Modal" button
  - Check that "One fine body…" is shown
  - tap: {label: Close, leftOf: Save changes}
  - notSee: One fine body…
  - Go back
  - Check that "Modal Examples" is not shown
