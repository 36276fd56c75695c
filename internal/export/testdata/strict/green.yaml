name: "Hard \"labels\" \\u000a */ $${x} stay text"
env:
  HARD: "It's \"x\" \\u0041 $${HOME} */ <b> `$`\nsecond line\\"
steps:
  - see: "It's \"x\" \\u0041 $${HOME} */ <b> `$`\nsecond line\\"
  - see: second line\
  - notSee: Err
  - see: {matches: "not p[a-z]+"}
  - assert: {atLeast: ["$1,250.00", "1249.5"]}
  - set: {target: Alerts, to: on}
  - see: {label: Alerts, checked: true}
  - tap: Nowhere
    optional: true
  - when: {see: Nowhere, steps: [tap: Twin], else: [see: Not paid]}
  - repeat: {times: 2, steps: [see: {label: Remove, in: Pears}]}
  - retry: {times: 1, steps: [see: {label: Remove, rightOf: Pears}]}
  - input: {into: Password, text: hunter-2}
  - use: {file: shared/note.yaml, env: {NOTE: "'a' \"b\" \\d $${c} 中文"}}
  - assert: {equal: ["${HELD}", "'a' \"b\" \\d $${c} 中文"]}
  - when: {platform: [android, web], steps: [hideKeyboard]}
  - tap: "${HARD}"
    expect: Done
  - launch
  - tap: {label: Twin, index: 1}
  - repeat: {while: {notSee: Done}, steps: [tap: Nowhere]}
after:
  - screenshot: the end
