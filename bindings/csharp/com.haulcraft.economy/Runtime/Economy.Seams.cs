#nullable enable
using System;

namespace Haulcraft
{
    // A seam may be asked any number of times, and may depend only on its argument. An exception in one
    // becomes the refusal `seam_failed`.
    public sealed unsafe partial class Economy
    {
        /// <summary>
        /// Installs a router, which is asked before older ones and the route tables. Saves know it by its name.
        /// </summary>
        /// <returns>The token for <see cref="Uninstall"/>.</returns>
        public ulong InstallRouter(string name, OutputRouter router)
        {
            var callback = new Callback(router ?? throw new ArgumentNullException(nameof(router)));
            using var text = new Utf8(name);
            fixed (byte* bytes = text)
            {
                Native.Check(Native.hc_install_router(handle, bytes, Callback.Entry, callback.Key, out ulong token));
                handle.Seams[token] = callback;
                return token;
            }
        }

        /// <summary>Installs a validator. Saves know it by its name.</summary>
        /// <returns>The token for <see cref="Uninstall"/>.</returns>
        public ulong InstallValidator(string name, CraftValidator validator)
        {
            var callback = new Callback(validator ?? throw new ArgumentNullException(nameof(validator)));
            using var text = new Utf8(name);
            fixed (byte* bytes = text)
            {
                Native.Check(Native.hc_install_validator(handle, bytes, Callback.Entry, callback.Key, out ulong token));
                handle.Seams[token] = callback;
                return token;
            }
        }

        /// <summary>Installs a modifier of every craft. Saves know it by its name.</summary>
        /// <returns>The token for <see cref="Uninstall"/>.</returns>
        public ulong InstallModifier(string name, CraftFactors? factors = null, CraftFinisher? finish = null)
        {
            if (factors is null && finish is null)
            {
                throw new ArgumentException("A modifier needs factors or a finish.");
            }
            return Install("modifier", name, (call, ask, question) => ask switch
            {
                "factors" when factors is not null => factors(new CraftContext(call, question)).Value,
                "finish" when finish is not null => finish(new FinishContext(call, question)),
                _ => null,
            });
        }

        /// <summary>Installs a rule for the containers that list its name in their <c>rules</c>.</summary>
        /// <returns>The token for <see cref="Uninstall"/>.</returns>
        public ulong InstallRule(string name, ContainerRule rule)
        {
            Given(rule);
            return Install("rule", name, (call, _, question) =>
            {
                long room = rule(new RuleContext(call, question));
                return room == long.MaxValue ? JsonValue.Null : room;
            });
        }

        /// <summary>
        /// Installs a navigator for the robots whose <c>navigation</c> is its name. Without
        /// <paramref name="reaches"/>, <paramref name="way"/> is asked that too.
        /// </summary>
        /// <returns>The token for <see cref="Uninstall"/>.</returns>
        public ulong InstallNavigator(string name, Navigator way, TripTest? reaches = null)
        {
            Given(way);
            return Install("navigator", name, (call, ask, question) => ask switch
            {
                "way" => way(new TripContext(call, question)).Value,
                "reaches" when reaches is not null => (JsonValue)reaches(new TripContext(call, question)),
                _ => null,
            });
        }

        /// <summary>Installs an authority. A client's command needs the leave of every one.</summary>
        /// <returns>The token for <see cref="Uninstall"/>.</returns>
        public ulong InstallAuthority(string name, Authority authority)
        {
            Given(authority);
            return Install("authority", name, (call, _, sent) => authority(new CommandContext(call, sent)).Value);
        }

        /// <summary>Installs the authority that allows a player their own actor, and what is within reach.</summary>
        /// <returns>The token for <see cref="Uninstall"/>.</returns>
        public ulong InstallWithinReach(string name, double reach)
        {
            using var text = new Utf8(name);
            fixed (byte* bytes = text)
            {
                Native.Check(Native.hc_install_within_reach(handle, bytes, reach, out ulong token));
                return token;
            }
        }

        /// <summary>Removes an installed seam, in any order. Clones keep theirs.</summary>
        public void Uninstall(ulong token)
        {
            Native.Check(Native.hc_uninstall(handle, token));
            handle.Seams.Remove(token);
        }

        private ulong Install(string seam, string name, SeamCode code)
        {
            var callback = new Callback(code);
            using var text = new Utf8(name);
            fixed (byte* bytes = text)
            {
                Native.Check(Native.hc_install(
                    handle, (byte*)Native.Keep(seam), bytes, Callback.Entry, callback.Key, out ulong token));
                handle.Seams[token] = callback;
                return token;
            }
        }
    }
}
