# Reads what run.gd and the engine printed, with "EXIT STATUS FILE" after each process. Shows what
# matters, and counts as failures also a crash, and an error or a leak outside any test.

# An error in every frame must not bury the first.
BEGIN { MOST_SAID = 10000 }

function fail(why) {
    printf "%sFAIL %s\n", said, why
    failed++
    said = ""
}

/^RUN / { test = $2; outside = outside said; said = printed = ""; next }
/^(PASS|SKIP) / {
    printf "%s%s\n", printed, $0
    if ($1 == "PASS") passed++; else skipped++
    test = said = ""
    next
}
/^FAIL / { fail($2); test = ""; next }
/^DONE$/ { done = 1; next }
/^EXIT / {
    said = outside said
    if (!done || $2 != 0) fail((test ? test : $3) ": the engine stopped with status " $2)
    else if (complained) fail($3 ": the engine complained outside a test")
    done = complained = 0
    test = said = outside = ""
    next
}
/^$/ { next }
length(said) < MOST_SAID { said = said $0 "\n" }
/^(SCRIPT |SHADER )?(ERROR|WARNING):/ { if (!test) complained = 1; report = 1; next }
# A report goes on in indented lines. Those of a test that passes were expected.
!(report && /^[ \t]/) && length(printed) < MOST_SAID { printed = printed $0 "\n"; report = 0 }

END {
    if (passed + failed + skipped == 0) fail("no test has such a name")
    printf "%d passed, %d failed%s\n", passed, failed, skipped ? ", " skipped " skipped" : ""
    exit failed > 0
}
