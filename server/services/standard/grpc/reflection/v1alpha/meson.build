older_reflection = custom_target(
  input: standard_root / reflection_proto,
  output: 'reflection.proto',
  command: ['sed', '/^package /s/v1/v1alpha/', '@INPUT@'],
  capture: true,
)
