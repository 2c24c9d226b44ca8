namespace Sixphase;

/// <summary>Where a client's world runs, and how its server is reached.</summary>
public sealed class ClientOptions
{
    /// <summary>
    /// The world runs in this process. With an <see cref="Address"/> it is also shown to that
    /// server, for the tools, which changes no answer.
    /// </summary>
    public bool InProcess { get; set; }

    /// <summary>
    /// "HOST:PORT" or "unix:PATH", or several with commas between them, which are tried in turn. By
    /// default "127.0.0.1:7466", or in process none.
    /// </summary>
    public string? Address { get; set; }

    /// <summary>How the tools know this game. By default the server picks a name.</summary>
    public string? World { get; set; }

    /// <summary>Use TLS, as <see cref="CaPem"/> and <see cref="ServerName"/> also imply.</summary>
    public bool Tls { get; set; }

    /// <summary>The certificates to trust, as PEM text. By default the system's.</summary>
    public string? CaPem { get; set; }

    /// <summary>What the certificate must be for. By default the address's host.</summary>
    public string? ServerName { get; set; }

    /// <summary>A bearer token. It appears in no message.</summary>
    public string? Token { get; set; }

    /// <summary>Lets the token go beyond loopback without TLS.</summary>
    public bool Insecure { get; set; }

    /// <summary>Gives the SDK its memory. By default <c>malloc</c> does.</summary>
    public IAllocator? Allocator { get; set; }

    internal unsafe sp_options ToNative(Scratch scratch) => new()
    {
        size = (uint)sizeof(sp_options),
        address = scratch.OptionalText(Address, nameof(Address)),
        world = scratch.OptionalText(World, nameof(World)),
        ca_pem = scratch.OptionalText(CaPem, nameof(CaPem)),
        server_name = scratch.OptionalText(ServerName, nameof(ServerName)),
        token = scratch.OptionalText(Token, nameof(Token)),
        flags = SP_CONNECT_TLS.If(Tls)
            | SP_CONNECT_INSECURE.If(Insecure)
            | SP_CONNECT_IN_PROCESS.If(InProcess),
    };
}
