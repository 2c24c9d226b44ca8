sdk_remote_sources = files(
  'acked_sessions.c',
  'fast_commands.c',
  'hooks.c',
  'outbox.c',
  'pending_rates.c',
  'recovery.c',
  'remote.c',
  'replies.c',
  'route.c',
  'stream.c',
)
