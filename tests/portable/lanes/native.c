#include "tests/portable/lanes/operations.h"

void ask_native(const question *asked, answers *out) {
    ask(asked, out);
}
