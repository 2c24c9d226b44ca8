test('dev-packages', find_program('packages.sh'))
