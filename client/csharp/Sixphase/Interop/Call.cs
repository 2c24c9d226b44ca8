namespace Sixphase.Interop;

/// <summary>The sole use of a live client, until it is disposed.</summary>
internal readonly unsafe ref struct Call(ClientHandle handle)
{
    public sp_client* Client { get; } = handle.Enter();

    public Scratch Scratch => handle.Scratch;

    public void Check(Status status)
    {
        if (status != Status.Ok)
        {
            throw new SixphaseException(status, NameTable.Copy(sp_last_error(Client)));
        }
    }

    public void Dispose() => handle.Leave();
}
