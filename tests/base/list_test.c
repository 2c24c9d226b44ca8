#include "base/list.h"

#include "tests/support/test.h"

typedef struct item {
    char name;
    spi_link link;
} item;

/* Both ways. */
static void assert_order(const spi_list *list, const char *names) {
    spi_link *previous = NULL;
    for (spi_link *link = list->first; link; previous = link, link = link->next) {
        ck_assert_int_eq(SPI_LIST_ITEM(link, item, link)->name, *names++);
        ck_assert_ptr_eq(link->previous, previous);
    }
    ck_assert_str_eq(names, "");
    ck_assert_ptr_eq(list->last, previous);
}

TEST(a_list_keeps_its_order_whichever_end_changes) {
    spi_list list = {0};
    item items[] = {{'a'}, {'b'}, {'c'}, {'d'}};
    ck_assert_ptr_null(SPI_LIST_ITEM(list.first, item, link));
    spi_list_append(&list, &items[1].link);
    spi_list_insert(&list, NULL, &items[0].link);
    spi_list_insert(&list, &items[1].link, &items[3].link);
    spi_list_insert(&list, &items[1].link, &items[2].link);
    assert_order(&list, "abcd");
    spi_list_move_to_end(&list, &items[0].link);
    assert_order(&list, "bcda");
    spi_list_remove(&list, &items[2].link);
    spi_list_remove(&list, &items[0].link);
    assert_order(&list, "bd");
    spi_list_remove(&list, &items[1].link);
    spi_list_remove(&list, &items[3].link);
    assert_order(&list, "");
}
