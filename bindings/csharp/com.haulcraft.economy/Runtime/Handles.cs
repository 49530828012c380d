#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Haulcraft
{
    internal sealed class LoaderHandle : SafeHandle
    {
        public LoaderHandle() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle() => Native.hc_loader_free(handle) == Status.Ok;
    }

    internal sealed class ContentHandle : SafeHandle
    {
        public ContentHandle() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle() => Native.hc_content_free(handle) == Status.Ok;
    }

    internal sealed class ReplicaHandle : SafeHandle
    {
        public ReplicaHandle() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle() => Native.hc_replica_free(handle) == Status.Ok;
    }

    internal sealed class EconomyHandle : SafeHandle
    {
        public EconomyHandle() : base(IntPtr.Zero, true) { }

        // The callbacks are held here because the runtime keeps a handle alive for a whole call.
        public Callback[] Effects { get; set; } = Array.Empty<Callback>();

        public Dictionary<ulong, Callback> Seams { get; set; } = new Dictionary<ulong, Callback>();

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle() => Native.hc_economy_free(handle) == Status.Ok;
    }
}
