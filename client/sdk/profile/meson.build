sdk_profile_sources = files('decode_profile.c', 'encode_profile.c', 'input.c')
