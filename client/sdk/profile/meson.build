sdk_profile_sources = files('input.c')
