tls_sources = files('context.c', 'start.c', 'tls.c', system / 'system_cas.c')

tls_library = static_library('tls', tls_sources, dependencies: [base_dep, openssl], pic: true)
tls_dep = declare_dependency(link_with: tls_library, dependencies: [base_dep, openssl])
