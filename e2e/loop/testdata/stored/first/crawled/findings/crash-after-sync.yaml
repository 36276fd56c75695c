# Found by artemis explore. It fails until this is fixed:
# The app crashed: com.example.shop is no longer running
name: crash after Sync
app: com.example.shop
tags: [found]
steps:
  - tap: Sync
