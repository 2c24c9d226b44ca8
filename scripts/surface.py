"""Prints, one a line, what is public and neither buf nor abidiff guards.

    surface.py BUILD_FOLDER HEADER

That is the programs' flags and variables, the members of their own JSON, the metrics, and the
header's constants and layouts: abidiff sees no constant, and once it lets a struct grow, it misses
other changes within it.
"""
import json
import re
import subprocess
import sys
import tempfile
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

CLIP = "/usr/share/assimp/models/BVH/Boxing_Toes.bvh"
# Its replies are those of an older analyzer, so the report holds a difference.
RECORDING = "tests/fixtures/demo-format-1.sixrec"
BRIEF_LOAD = ["--characters", "4096", "--seconds", "0.1"]

# Members that hold a message in protobuf's JSON, which buf guards.
MESSAGES = {"profile", "recorded_event", "now_event", "worlds", "sessions"}


def output_of(*command: object) -> str:
    words = [str(word) for word in command]
    done = subprocess.run(words, capture_output=True, text=True, timeout=120, check=False)
    if not done.stdout:
        sys.exit(f"surface: {' '.join(words)} printed nothing: {done.stderr}")
    return done.stdout


def header_names(header: Path) -> Iterator[str]:
    text = re.sub(r"/\*.*?\*/", "", header.read_text(), flags=re.DOTALL)
    yield from (f"macro {name}" for name in re.findall(r"#define (SP_\w+)", text))
    yield from (f"function {name}" for name in re.findall(r"^SP_API .*?(\w+)\(", text, re.M))
    prints = [f'printf("constant {name} = %d\\n", {name});'
              for name in re.findall(r"^ +(SP_\w+) =", text, re.M)]
    structs = dict(re.findall(r"typedef struct (\w+) {(.*?)} \1;", text, re.DOTALL))
    events = {"sp_event", *re.findall(r"\bsp_\w+", structs["sp_event"])}
    for struct, body in structs.items():
        if "uint32_t size;" not in body and struct not in events:
            prints.append(f'printf("size {struct} = %zu\\n", sizeof({struct}));')
        for declaration in re.findall(r"(\w[^;{}]*);", body):
            (name,) = re.findall(r"(\w+)(?:\[\w+\]|\)\(.*\))?$", declaration)
            prints.append(f'printf("field {struct} at %zu: {declaration}\\n",'
                          f" offsetof({struct}, {name}));")
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "layout.c")
        source.write_text(f"#include <stdio.h>\nint main(void) {{ {' '.join(prints)} }}")
        subprocess.run(["cc", "-include", header, source, "-o", f"{folder}/layout"], check=True)
        yield from output_of(f"{folder}/layout").splitlines()


def help_names(program: Path, *command: str) -> Iterator[str]:
    text = output_of(program, *command, "--help")
    whose = " ".join([program.name, *command])
    for flag, value in re.findall(r"^  (?:-\w, )?(--[\w-]+)( [A-Z])?", text, re.M):
        yield f"flag {whose} {flag}{' VALUE' if value else ''}"
    yield from (f"variable {name}" for name in re.findall(r"\bSIXPHASE_\w+", text))
    for commands in re.findall(r"^Commands\n(.*?)\n\n", text, re.M | re.DOTALL):
        for name in re.findall(r"^  (\w+(?: \w+)?)  ", commands, re.M):
            yield from help_names(program, *name.split())


def member_paths(value: object, path: str = "") -> Iterator[str]:
    if isinstance(value, list):
        for item in value:
            yield from member_paths(item, f"{path}[]")
    elif isinstance(value, dict):
        for name, member in value.items():
            yield f"{path}.{name}"
            if name not in MESSAGES:
                yield from member_paths(member, f"{path}.{name}")


def json_names(sixphase: Path, address: str) -> Iterator[str]:
    for command, arguments in {
        "calibrate": [CLIP],
        "profile check": ["als"],
        "rate": ["--speed", "150"],
        "sessions": ["--server", address],
        "replay": [RECORDING],
        "load": ["--server", address, "--find-capacity", *BRIEF_LOAD],
    }.items():
        report = json.loads(output_of(sixphase, *command.split(), *arguments, "--json"))
        yield from (f"json {command} {path}" for path in member_paths(report))


def metric_names(address: str) -> Iterator[str]:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(f"http://{address}/metrics", timeout=30) as page:
        text = page.read().decode()
    for name, kind in re.findall(r"^# TYPE (\w+) (\w+)", text, re.M):
        yield f"metric {name} {kind}"
    for name, labels in re.findall(r"^(\w+){(.*)}", text, re.M):
        yield from (f"label {name} {label}" for label in re.findall(r'(\w+)="', labels))


@contextmanager
def serving(sixphased: Path) -> Iterator[tuple[str, str]]:
    """Gives a new server's gRPC and HTTP addresses."""
    with tempfile.TemporaryDirectory() as folder, subprocess.Popen(
        [sixphased, "--listen", f"unix:{folder}/grpc", "--http-listen", "127.0.0.1:0"],
        stderr=subprocess.PIPE, text=True,
    ) as server:
        try:
            assert server.stderr
            line = next(line for line in server.stderr if "127.0.0.1:" in line)
            yield f"unix:{folder}/grpc", re.findall(r"127\.0\.0\.1:\d+", line)[0]
        finally:
            server.kill()


def main(build: Path, header: Path) -> None:
    names = {*header_names(header), *help_names(build / "sixphase"),
             *help_names(build / "sixphased")}
    with serving(build / "sixphased") as (grpc, http):
        names |= {*metric_names(http), *json_names(build / "sixphase", grpc)}
    print(*sorted(names), sep="\n")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
