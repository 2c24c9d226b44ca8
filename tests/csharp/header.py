"""Reads sixphase.h, preprocessed, and writes a C program that prints all that it declares.

Sizes, offsets and values are the compiler's. HeaderTests.cs makes the same lines from the binding.
A declaration of a form that is not known here is an error, so that none goes unlisted.
"""
import re
import sys

DECLARATION = re.compile(r"(\w+)([ *]+)(\w+)(?:\[(\w+)\])?")
CALLBACK = re.compile(r"(\w+[ *]+)\(\*(\w+)\)\((.*)\)")
FUNCTION = re.compile(r"(\w+[ *]+)(sp_\w+)\((.*)\)")
STRUCT = re.compile(r"typedef struct (\w+) \{(.*)\} \1")
ENUM = re.compile(r"(?:typedef )?enum (\w*) ?\{(.*)\} ?\1")
OPAQUE = re.compile(r"typedef struct (\w+) \1")


def statements(text):
    """Splits at the semicolons that are outside braces."""
    depth, start = 0, 0
    for at, letter in enumerate(text):
        depth += (letter == "{") - (letter == "}")
        if letter == ";" and depth == 0:
            yield text[start:at].strip()
            start = at + 1


def parts(declaration):
    match = DECLARATION.fullmatch(declaration.strip())
    if not match:
        sys.exit(f"header.py: cannot read `{declaration}`")
    return match[1] + match[2].replace(" ", ""), match[3], match[4]


def signature(result, parameters):
    listed = [] if parameters == "void" else parameters.split(",")
    named = ", ".join(" ".join(parts(each)[:2]) for each in listed)
    return f"{result.replace(' ', '')}({named})"


def say(line, *numbers):
    print(f'    printf("{line}\\n"{"".join(f", (long long)({each})" for each in numbers)});')


def say_fields(struct, body):
    for field in statements(body):
        if union := re.fullmatch(r"union \{(.*)\}", field):
            say_fields(struct, union[1])
            continue
        if callback := CALLBACK.fullmatch(field):
            kind, name, count = signature(callback[1], callback[3]), callback[2], None
        else:
            kind, name, count = parts(field)
        say(f"field {struct}.{name} at %lld size %lld {kind}{'[%lld]' if count else ''}",
            f"offsetof({struct}, {name})", f"sizeof((({struct} *)0)->{name})",
            *([count] if count else []))


def say_declaration(statement):
    if struct := STRUCT.fullmatch(statement):
        say(f"struct {struct[1]} size %lld", f"sizeof({struct[1]})")
        say_fields(struct[1], struct[2])
    elif enum := ENUM.fullmatch(statement):
        if enum[1]:
            say(f"enum {enum[1]} size %lld", f"sizeof({enum[1]})")
        for name in re.findall(r"(?:^|,) ?(\w+)", enum[2]):
            say(f"value {name} = %lld" + (f" of {enum[1]}" if enum[1] else ""), name)
    elif function := FUNCTION.fullmatch(statement):
        say(f"function {function[2]} {signature(function[1], function[3])}")
    elif opaque := OPAQUE.fullmatch(statement):
        say(f"opaque {opaque[1]}")
    else:
        sys.exit(f"header.py: cannot read `{statement}`")


def own_text(preprocessed):
    """Leaves out what the header includes, and what does not change a type's layout."""
    ours, kept = False, []
    for line in preprocessed:
        if line.startswith("# "):
            ours = 'sixphase.h"' in line
        elif ours:
            kept.append(line)
    bare = re.sub(r"\bconst\b|__attribute__\(\(\w+(\([^()]*\))?\)\)", "", " ".join(kept))
    return " ".join(bare.split())


print("#include <stdio.h>\n#include <sixphase.h>\n\nint main(void) {")
for each in statements(own_text(sys.stdin)):
    say_declaration(each)
print("}")
