page_assets = custom_target(
  input: files(
    'assets/api.js',
    'assets/dom.js',
    'assets/facts.js',
    'assets/feet.js',
    'assets/forecasts.js',
    'assets/foretold.js',
    'assets/history.js',
    'assets/hits.js',
    'assets/hitspans.js',
    'assets/icon.svg',
    'assets/index.html',
    'assets/lanes.js',
    'assets/learned.js',
    'assets/list.js',
    'assets/main.js',
    'assets/page.css',
    'assets/paint.js',
    'assets/pose.js',
    'assets/session.js',
    'assets/soles.js',
    'assets/timeline.js',
    'assets/words.js',
  ),
  output: 'assets.c',
  command: [find_program('bundle.sh'), files('../../../scripts/embed.sh'), '@INPUT@'],
  capture: true,
)

cli_sources += [page_assets, files('response.c', 'api.c', 'page.c')]
cli_uses += [dependency('libmicrohttpd', include_type: 'system'), jansson]
