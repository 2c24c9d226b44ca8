tls_library = static_library('tls', files('context.c', 'tls.c'), dependencies: [base_dep, openssl], pic: true)
tls_dep = declare_dependency(link_with: tls_library, dependencies: [base_dep, openssl])
