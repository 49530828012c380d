using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace Haulcraft.Tests
{
    /// <summary>The public API as sorted lines, which CI compares with api.txt.</summary>
    internal static class Surface
    {
        private const BindingFlags Declared =
            BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;

        public static IEnumerable<string> Lines() => typeof(Economy).Assembly.GetExportedTypes()
            .SelectMany(type => Members(type).Select(member => $"{Name(type)}.{member}").Append(Heading(type)))
            .OrderBy(line => line, StringComparer.Ordinal);

        private static string Heading(Type type) => $"{Name(type)} : " + string.Join(", ",
            type.GetInterfaces().Except(type.BaseType?.GetInterfaces() ?? Type.EmptyTypes).Prepend(type.BaseType)
                .OfType<Type>().Select(Name));

        private static IEnumerable<string> Members(Type type) =>
            type.GetMembers(Declared).Select(Describe).OfType<string>();

        private static string? Describe(MemberInfo member) => member switch
        {
            FieldInfo { IsLiteral: true } value => $"{value.Name} = {value.GetRawConstantValue()}",
            FieldInfo { IsSpecialName: false } field => $"{field.Name}: {Name(field.FieldType)}",
            EventInfo raised => $"{raised.Name}: event {Name(raised.EventHandlerType!)}",
            PropertyInfo property => $"{property.Name}{Parameters(property.GetIndexParameters(), "[", "]")}: " +
                $"{Static(property.GetMethod!)}{Name(property.PropertyType)}" +
                (property.SetMethod?.IsPublic == true ? ", settable" : ""),
            ConstructorInfo constructor => $"new({Parameters(constructor.GetParameters())})",
            MethodInfo method when !method.IsSpecialName || method.Name.StartsWith("op_", StringComparison.Ordinal) =>
                $"{method.Name}({Parameters(method.GetParameters())}): {Static(method)}{Name(method.ReturnType)}",
            _ => null,
        };

        private static string Static(MethodInfo method) => method.IsStatic ? "static " : "";

        private static string Parameters(ParameterInfo[] all, string open = "", string close = "") => all.Length == 0
            ? ""
            : open + string.Join(", ", all.Select(one =>
                $"{(one.IsOut ? "out " : "")}{Name(one.ParameterType)} {one.Name}" +
                (one.IsOptional ? $" = {one.DefaultValue ?? "default"}" : ""))) + close;

        private static string Name(Type type) => type.IsByRef ? Name(type.GetElementType()!)
            : type.IsArray ? $"{Name(type.GetElementType()!)}[]"
            : type.IsGenericType
                ? $"{type.Name.Split('`')[0]}<{string.Join(", ", type.GetGenericArguments().Select(Name))}>"
                : type.Name;
    }
}
