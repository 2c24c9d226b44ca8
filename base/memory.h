/* Where memory comes from. Every allocation goes through an allocator, so that a game can supply
 * its own and a test can make each one fail. */
#ifndef SPI_BASE_MEMORY_H
#define SPI_BASE_MEMORY_H

#include <stddef.h>

#define SPI_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* The most that any type of ours needs. MSVC has no max_align_t. */
#define SPI_ALIGNMENT 16

/* A zeroed allocator, or a NULL pointer to one, means malloc and free. */
typedef struct spi_allocator {
    void *(*allocate)(void *user, size_t size); /* aligned as malloc's; NULL when there is none */
    void (*release)(void *user, void *memory);  /* never given NULL */
    void *user;
} spi_allocator;

/* Uninitialized memory, or NULL. A size of 0 is served like a size of 1. */
void *spi_allocate(const spi_allocator *allocator, size_t size);

/* Zeroed memory for `count` items, or NULL, also when their size overflows. */
void *spi_allocate_zeroed(const spi_allocator *allocator, size_t count, size_t size);

/* A copy of `text`, or NULL. */
char *spi_copy_text(const spi_allocator *allocator, const char *text);

/* Does nothing for NULL. */
void spi_release(const spi_allocator *allocator, void *memory);

#endif
