# Turns the listing of header.py's program into assertions, for another platform's compiler.
function holds(condition) {
    printf "_Static_assert(%s, \"%s\");\n", condition, $2
}
BEGIN { print "#include <sixphase.h>" }
$1 == "struct" || $1 == "enum" { holds("sizeof(" $2 ") == " $4) }
$1 == "value" { holds($2 " == " $4) }
$1 == "field" {
    split($2, name, ".")
    holds("offsetof(" name[1] ", " name[2] ") == " $4)
    holds("sizeof(((" name[1] " *)0)->" name[2] ") == " $6)
}
