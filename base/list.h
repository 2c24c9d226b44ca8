/* A doubly linked list whose links lie in its items, so that it never allocates. A zeroed list is
 * empty. It owns nothing, and an item must not move while it is listed. */
#ifndef SPI_BASE_LIST_H
#define SPI_BASE_LIST_H

#include <stddef.h>

typedef struct spi_link {
    struct spi_link *next;
    struct spi_link *previous;
} spi_link;

typedef struct spi_list {
    spi_link *first;
    spi_link *last;
} spi_list;

/* The item of this type whose `member` is the link, or NULL for NULL. */
#define SPI_LIST_ITEM(link, type, member) ((type *)spi_link_item(link, offsetof(type, member)))

static inline void *spi_link_item(spi_link *link, size_t offset) {
    return link ? (char *)link - offset : NULL;
}

/* After `previous`, or at the front if that is NULL. */
static inline void spi_list_insert(spi_list *list, spi_link *previous, spi_link *link) {
    spi_link **before = previous ? &previous->next : &list->first;
    spi_link *next = *before;
    *link = (spi_link){next, previous};
    *before = link;
    *(next ? &next->previous : &list->last) = link;
}

static inline void spi_list_append(spi_list *list, spi_link *link) {
    spi_link *last = list->last;
    *link = (spi_link){NULL, last};
    *(last ? &last->next : &list->first) = link;
    list->last = link;
}

static inline void spi_list_remove(spi_list *list, spi_link *link) {
    *(link->previous ? &link->previous->next : &list->first) = link->next;
    *(link->next ? &link->next->previous : &list->last) = link->previous;
}

static inline void spi_list_move_to_end(spi_list *list, spi_link *link) {
    spi_list_remove(list, link);
    spi_list_append(list, link);
}

#endif
