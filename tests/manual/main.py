"""Has each page followed by a reader, and adds up what they found.

The commands use the default ports. So each reader gets a network namespace, which has nothing but
its own loopback. Where the system gives none, they take turns on this machine's loopback.
"""
import collections
import concurrent.futures
import json
import os
import pathlib
import signal
import subprocess
import sys
import textwrap

from pages import ROOT

HERE = pathlib.Path(__file__).resolve().parent
MISTAKES = HERE / "mistakes.md"
NAMESPACE = ["unshare", "--map-root-user", "--net"]


def read_all(pages):
    apart = subprocess.run([*NAMESPACE, "true"], capture_output=True).returncode == 0

    def read(page):
        command = [*(NAMESPACE if apart else []), sys.executable, HERE / "reader.py", page]
        done = subprocess.run(command, stdout=subprocess.PIPE)
        if done.returncode != 0:
            sys.exit(f"manual: could not follow {page}")
        return json.loads(done.stdout)

    with concurrent.futures.ThreadPoolExecutor(4 if apart else 1) as pool:
        return dict(zip(pages, pool.map(read, pages)))


def check_the_checks(outcome):
    lines = enumerate(MISTAKES.read_text().splitlines(), 1)
    wrong = [number for number, line in lines if "WRONG" in line]
    found = sorted(line for line, _ in outcome["mistakes"])
    if found != wrong:
        sys.exit(f"manual: {MISTAKES.name} is wrong in lines {wrong}, but we found {found}")


def main():
    # The pages press Ctrl-C, which a job that was started in the background would ignore.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if not (ROOT / "build/sixphase").exists():
        sys.exit("manual: there is no build/sixphase; run ./dev build")
    pages = sys.argv[1:] or [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    outcomes = read_all([*map(os.path.relpath, pages), MISTAKES])
    check_the_checks(outcomes.pop(MISTAKES))

    left_out = collections.Counter(why for each in outcomes.values() for why in each["left_out"])
    for why, count in left_out.most_common():
        print(f"left out {count}: {why}")
    mistakes = [f"{page}:{line}: {textwrap.indent(what, '    ').strip()}"
                for page, each in outcomes.items() for line, what in sorted(each["mistakes"])]
    ran, excerpts, links = (sum(each[count] for each in outcomes.values())
                            for count in ("ran", "excerpts", "links"))
    print(*mistakes, f"manual: {ran} commands ran and {left_out.total()} were left out; checked "
          f"{excerpts} excerpts and {links} links; mistakes: {len(mistakes)}", sep="\n")
    sys.exit(1 if mistakes else 0)


if __name__ == "__main__":
    main()
