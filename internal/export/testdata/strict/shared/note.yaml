steps:
  - input: {into: Note, text: "${NOTE}"}
  - read: {from: {id: note}, as: HELD}
