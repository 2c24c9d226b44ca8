/* What bounds the time and the memory that an FBX can take, beside the limits of any scene. */
#ifndef SPI_CLIPS_FBX_BOUNDS_H
#define SPI_CLIPS_FBX_BOUNDS_H

enum {
    SPI_FBX_MAX_DEPTH = 32, /* of records within records */
    SPI_FBX_MAX_RECORDS = 1 << 23,
    SPI_FBX_MAX_VALUES = 1 << 24,   /* of all records; an array counts as one */
    SPI_FBX_MAX_NUMBERS = 1 << 25,  /* in the arrays that are read: at most 256 MiB, inflated */
    SPI_FBX_MAX_BINDINGS = 1 << 21, /* connections of layers and curve nodes, in all takes */
    SPI_FBX_MAX_LAYERS = 256,       /* of a take */
    SPI_FBX_MAX_NAME_SIZE = 1023,   /* bytes; a longer name is cut */
};

#endif
