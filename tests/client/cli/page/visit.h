/* A scene, and a browser that looks at its character. Each test has them to itself. */
#ifndef TESTS_CLI_PAGE_VISIT_H
#define TESTS_CLI_PAGE_VISIT_H

#include "tests/client/cli/page/browser.h"
#include "tests/client/cli/page/scene.h"

extern test_scene scene;
extern test_browser browser;

/* Returns once the page shows the character, which as the only one needs no click. */
void visit_start(void);
void visit_stop(void);

#endif
