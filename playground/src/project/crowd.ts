import type { Project } from "./project";

const SIDE = 10;
const SPACING = 56;
const ROBOTS_PER_SITE = 100;
const DEPOTS_PER_SITE = 8;

const RULES = `# 10,000 robots carry fruit from 100 orchards
# to 800 markets, where it is eaten.
# Zoom in to see their paths and cargo.
include = "sites.toml"

# The robots set off over a few seconds.
dispatch_per_tick = 24

[items]
apple = { stack = 1, spoils.seconds = 60 }
plum = { stack = 1, spoils.seconds = 60 }

[recipes.harvest]
station = "orchard"
seconds = 1
outputs = ["6 apple", "6 plum"]

[robot_kinds.porter]
radius = 34
speed = 2.5

[container_kinds.barn]
slots = 160
role = "provider"
spoil_rate = 0
holds = ["70 apple", "70 plum"]

[container_kinds.market]
slots = 24
spoil_rate = 30
wants = ["10 apple", "10 plum"]
`;

/** The example that is too long to write out by hand. */
export function crowd(id: string): Project {
  const containers: string[] = [];
  const benches: string[] = [];
  const robots: string[] = [];
  const steps: string[] = [];
  for (let site = 0; site < SIDE * SIDE; site++) {
    const [x, y] = [(site % SIDE) * SPACING, Math.floor(site / SIDE) * SPACING];
    const around = (radius: number, angle: number) =>
      `[${Math.round(x + radius * Math.cos(angle))}, ${Math.round(y + radius * Math.sin(angle))}]`;
    containers.push(`barn_${site} = { kind = "barn", at = [${x}, ${y}] }`);
    for (let index = 0; index < DEPOTS_PER_SITE; index++) {
      const at = around(
        11 + ((site + index * 5) % 8) * 1.5,
        site + (index * 2 * Math.PI) / DEPOTS_PER_SITE,
      );
      containers.push(`market_${site}_${index} = { kind = "market", at = ${at} }`);
    }
    // Unequal speeds keep the harvests from all falling on one tick.
    const speed = (0.8 + ((site * 37) % 100) / 250).toFixed(3);
    const barn = `"barn_${site}"`;
    benches.push(
      `orchard_${site} = { station = "orchard", speed = ${speed}, at = [${x}, ${y - 2}], input = ${barn}, output = ${barn} }`,
    );
    steps.push(`  { do = "keep", bench = "orchard_${site}", recipe = "harvest", repeat = true },`);
    for (let index = 0; index < ROBOTS_PER_SITE; index++) {
      // The golden angle spreads them evenly.
      const at = around(1.2 * Math.sqrt(index), index * 2.39996);
      robots.push(`porter_${site}_${index} = { kind = "porter", at = ${at} }`);
    }
  }
  const sections = [
    ["[containers]", ...containers],
    ["[benches]", ...benches],
    ["[robots]", ...robots],
  ];
  const script = ["[script]", "steps = [", ...steps, '  { do = "wait", seconds = 60 },', "]"];
  const files = new Map([
    ["crowd.toml", `${RULES}\n${script.join("\n")}\n`],
    ["sites.toml", `${sections.map((lines) => lines.join("\n")).join("\n\n")}\n`],
  ]);
  return { id, entry: "crowd.toml", files };
}
