/* The systemd unit, against its package and the manual. */
#include <stdio.h>

#include "tests/support/test.h"

static void read_text(const char *path, char *text, size_t capacity) {
    FILE *file = fopen(path, "re");
    ck_assert_ptr_nonnull(file);
    ck_assert_uint_lt(fread(text, 1, capacity, file), capacity);
    ck_assert_int_eq(fclose(file), 0);
}

TEST(the_package_brings_every_program_that_the_unit_runs) {
    char unit[8192] = "";
    char control[8192] = "";
    read_text("deploy/systemd/sixphased.service", unit, sizeof unit);
    read_text("deploy/debian/control", control, sizeof control);
    char depends[256] = "";
    ck_assert_int_eq(
        sscanf(strstr(strstr(control, "Package: sixphased\n"), "Depends:"), "%255[^\n]", depends),
        1);
    for (const char *line = strstr(unit, "\nExec"); line; line = strstr(line + 1, "\nExec")) {
        char program[64] = "";
        ck_assert_int_eq(sscanf(line, "%*[^=]=%63s", program), 1);
        ck_assert_msg(strcmp(program, "/usr/bin/sixphased") == 0 ||
                          (strcmp(program, "/bin/kill") == 0 && strstr(depends, " procps")),
                      "no dependency of the package is known to bring %s", program);
    }
}

TEST(the_manual_says_where_a_dynamic_user_keeps_its_state) {
    static char manual[1 << 16];
    char unit[8192] = "";
    read_text("deploy/systemd/sixphased.service", unit, sizeof unit);
    read_text("docs/operating.md", manual, sizeof manual);
    assert_contains(unit, "\nDynamicUser=yes\n");
    assert_contains(unit, "\nStateDirectory=sixphased\n");
    ck_assert_ptr_nonnull(strstr(manual, "`/var/lib/private/sixphased`"));
}
