tls_dep = declare_dependency(
  link_with: static_library(
    'tls',
    files('context.c', 'tls.c'),
    dependencies: [base_dep, openssl],
    pic: true,
  ),
  dependencies: [base_dep, openssl],
)
