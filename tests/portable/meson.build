# ./dev arm builds its own two. This one is for the warnings, the linters and the sanitizers.
executable(
  'portable',
  files('../support/random.c', 'body.c', 'main.c', 'player.c', 'profiles.c', 'transcript.c'),
  dependencies: core_dep,
)

test(
  'lanes',
  executable(
    'lanes_agree',
    files('../support/random.c', 'lanes/main.c', 'lanes/native.c', 'lanes/scalar.c'),
    dependencies: [base_dep, libm],
  ),
)
