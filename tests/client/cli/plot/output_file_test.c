#include "client/cli/plot/output_file.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/support/test.h"

static void fill_with_spaces(FILE *file, const void *count) {
    (void)fprintf(file, "%*s", *(const int *)count, "");
}

TEST(a_file_is_replaced_whole_or_not_at_all) {
    char folder[] = "/tmp/sixphase-test-XXXXXX";
    ck_assert_ptr_nonnull(mkdtemp(folder));
    char path[64];
    (void)snprintf(path, sizeof path, "%s/a.svg", folder);
    spi_error error;
    ck_assert(spi_output_file_check(path, &error));
    ck_assert_int_ne(access(path, F_OK), 0);
    ck_assert(spi_output_file_write(path, fill_with_spaces, &(int){3}, &error));
    ck_assert_int_eq(chmod(path, 0640), 0);
    ck_assert(spi_output_file_write(path, fill_with_spaces, &(int){5}, &error));

    (void)signal(SIGXFSZ, SIG_IGN);
    ck_assert_int_eq(setrlimit(RLIMIT_FSIZE, &(struct rlimit){1 << 20, 1 << 20}), 0);
    ck_assert(!spi_output_file_write(path, fill_with_spaces, &(int){2 << 20}, &error));
    assert_contains(error.message, "a.svg: File too large");

    struct stat status;
    ck_assert_int_eq(stat(path, &status), 0);
    ck_assert_int_eq(status.st_size, 5);
    ck_assert_int_eq(status.st_mode & 0777, 0640);
    ck_assert(!spi_output_file_check(folder, &error));
    ck_assert_int_eq(unlink(path), 0);
    ck_assert_int_eq(rmdir(folder), 0);
}
