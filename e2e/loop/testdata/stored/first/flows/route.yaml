steps:
  - Go to Settings
  - looksLike: settings
