tags: [smoke]
steps:
  - Tap Help
  - see: 关于
