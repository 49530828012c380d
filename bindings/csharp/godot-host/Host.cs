using System;
using System.IO;
using System.Reflection;
using System.Runtime.Loader;

namespace Haulcraft.Tests
{
    /// <summary>
    /// Runs a built game as Godot's editor does: its assemblies come from memory, and its native libraries only
    /// from what its deps.json lists. Usage: <c>Host GAME.dll [BASE_DIRECTORY]</c>.
    /// </summary>
    internal sealed class Host : AssemblyLoadContext
    {
        private readonly AssemblyDependencyResolver dependencies;

        private Host(string game) : base(isCollectible: true) => dependencies = new AssemblyDependencyResolver(game);

        protected override Assembly? Load(AssemblyName name) =>
            dependencies.ResolveAssemblyToPath(name) is string path ? FromMemory(path) : null;

        protected override IntPtr LoadUnmanagedDll(string name) =>
            dependencies.ResolveUnmanagedDllToPath(name) is string path ? LoadUnmanagedDllFromPath(path) : IntPtr.Zero;

        private static int Main(string[] arguments)
        {
            if (arguments.Length > 1)
            {
                AppDomain.CurrentDomain.SetData("APP_CONTEXT_BASE_DIRECTORY", arguments[1]);
            }
            try
            {
                MethodInfo main = new Host(arguments[0]).FromMemory(arguments[0]).EntryPoint!;
                main.Invoke(null, new object[] { Array.Empty<string>() });
                return 0;
            }
            catch (TargetInvocationException thrown)
            {
                Console.WriteLine(thrown.InnerException);
                return 1;
            }
        }

        private Assembly FromMemory(string path) => LoadFromStream(new MemoryStream(File.ReadAllBytes(path)));
    }
}
