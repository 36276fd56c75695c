steps:
  - notSee: Err
  - input: {into: Password, text: hunter-2}
  - use: {file: strict/shared/note.yaml, env: {NOTE: "'a' \"b\" \\d $${c} 中文\\"}}
  - assert: {equal: ["${HELD}", "'a' \"b\" \\d $${c} 中文\\"]}
  - set: {target: Alerts, to: on}
  - repeat: {times: 2, steps: [see: {label: Alerts, checked: true}]}
  - retry: {times: 1, steps: [see: {contains: no network}]}
  - tap: "It's \"x\" \\u0041 $${HOME} */ <b> `$`\nsecond line\\"
    expect: Done
