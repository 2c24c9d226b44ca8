"""The commands that are not simply run as they are written. Each pattern is searched for."""

# Commands that cannot run here, and why.
LEFT_OUT = {
    r"\./dev (?!demo|help)": "a job of ./dev that is slow, or that CI runs by itself",
    r"^dotnet ": "it needs .NET, and ./dev csharp runs it",
    r"^sudo |^systemctl |^journalctl ": "it needs root, or a running systemd",
    r"^(docker|podman|kubectl) ": "it needs a container runtime or a cluster",
}

# Hosts that stand for a reader's own.
SUBSTITUTES = {
    r"\b[\w.-]+\.example\.com\b": "localhost",
    r"\b0\.0\.0\.0\b": "127.0.0.1",
}

# These get a moment, and then Ctrl-C.
UNTIL_STOPPED = r"^(build/)?(sixphased (?!--help|--version)|sixphased$|sixphase (watch|inspect))" \
                r"|--find-capacity"

# A block that starts no server is given one, with a game on it, if it seems to need it.
STARTS_A_SERVER = r"\bsixphased\b"
NEEDS_A_SERVER = r":746[67]\b|sixphase (sessions|show|watch|actions|inspect)\b"
NEEDS_PROTECTION = r"--token-file"

# Excerpts that cannot be compiled here, and why.
FOREIGN_EXCERPTS = {
    r"^Mesh->": "an excerpt that needs Unreal's headers",
}

# What a C excerpt may use without declaring it.
EXCERPT_VARIABLES = "sp_client *client, uint64_t character, sp_profile profile, const char *token"
