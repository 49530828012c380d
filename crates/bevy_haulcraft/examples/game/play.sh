#!/usr/bin/env bash
# Plays the game through every action, with real key and mouse events on a virtual screen, and
# fails unless the game's log tells of each. Screenshots and the log are left in a folder.
#
#   crates/bevy_haulcraft/examples/game/play.sh [FOLDER]
set -euo pipefail

for tool in xvfb-run xdotool; do
  command -v $tool >/dev/null || {
    echo "$tool is missing. On Debian: apt install xvfb xauth xdotool mesa-vulkan-drivers" \
      "libxkbcommon-x11-0 libxcursor1 libxi6 libxrandr2" >&2
    exit 1
  }
done

root=$(cd "$(dirname "$0")/../../../.." && pwd)
if [[ ${1:-} != --inside ]]; then
  folder=${1:-$root/target/play}
  (cd "$root" && cargo build -p bevy_haulcraft --profile game --features game --example game)
  mkdir -p "$folder"
  cd "$folder"
  exec xvfb-run -a -s '-screen 0 1280x720x24' "$root/crates/bevy_haulcraft/examples/game/play.sh" --inside
fi

: >game.log
NO_COLOR=1 "${CARGO_TARGET_DIR:-$root/target}/game/examples/game" >game.log 2>&1 &
game=$!
trap 'kill $game 2>/dev/null' EXIT

# Each input moves the mark, and `await` looks only at what was logged after it.
mark=0
input() {
  mark=$(wc -l <game.log)
  xdotool "$@"
}
await() {
  local deadline=$((SECONDS + 180))
  until awk -v mark="$mark" -v text="$1" 'NR > mark && index($0, text) { seen = 1 } END { exit !seen }' game.log; do
    if ((SECONDS > deadline)) || ! kill -0 $game 2>/dev/null; then
      tail -n 20 game.log >&2
      echo "the game never said: $1" >&2
      exit 1
    fi
    sleep 0.05
  done
  echo "ok  $1"
}
shot() {
  local before=$mark
  input key F12
  await 'Screenshot saved' >/dev/null
  mv haulcraft.png "$1.png"
  mark=$before
}

# Places, as pixels: see layout.rs.
field() { echo $((460 + 28 * $1)) $((360 - 28 * $2)); }
bag() { echo $((965 + 54 * ($1 % 6))) $((117 + 54 * ($1 / 6))); }
chest() { echo $((965 + 54 * $1)) 257; }
recipe() { echo 1100 $((443 + 42 * $1)); }

# shellcheck disable=SC2086 # A place is two words.
{
  click() { input mousemove $1 click 1; }
  right_click() { input mousemove $1 click 3; }
  drag() { input mousemove $1 mousedown 1 mousemove $2 mouseup 1; }
}
walk() {
  click "$(field "$1" "$2")"
  await Arrived >/dev/null
}

await 'Read content.toml'
xdotool search --sync --name '^Haulcraft$' windowmove 0 0 windowfocus --sync
walk 1 2

# The bag starts with a robot, a hat and a repair kit in slots 0 to 2.
input keydown d
await 'Gathered from the bush'
input keyup d
walk 12 4
walk -12 3
await 'Gathered from the vein'

walk -7 5
right_click "$(recipe 1)"
await 'Crafted 1 Iron ingot into armoury'
shot 1-forge
walk 6 5
click "$(recipe 0)"
await 'Crafted 1 Steak into pantry'
drag "$(chest 0)" "$(bag 11)"
await 'Moved Steak to player.backpack'
walk 0 5
drag "$(bag 11)" "$(chest 5)"
await 'Moved Steak to shelf'
for _ in 1 2; do
  click "$(recipe 0)"
  await 'Crafted 1 Health potion into shelf'
done
drag "$(chest 0)" "$(bag 10)"
await 'Moved Health potion to player.backpack'

right_click "$(bag 10)"
await 'Cue sound:gulp'
shot 2-potion
right_click "$(bag 10)"
await 'healing is cooling down'
await 'healing is ready'

drag "$(bag 10)" "$(field 0 5)"
await 'Picked up 1 Health potion'

# In the far corner it has no work, and so stands still to be given a hat and lifted.
drag "$(bag 0)" "$(field -12 11)"
await 'Placed the hauler'
drag "$(bag 1)" "$(field -12 11)"
await 'The hauler wears Straw hat'
right_click "$(field -12 11)"
await 'Lifted the hauler'

drag "$(bag 0)" "$(field 1 0)"
await 'Placed the hauler'
right_click "$(bag 1)"
await 'The hauler wears Straw hat'
await 'The hauler stored'
shot 3-robot

input key F5
await 'Saved state'
saved=$(grep -o 'Saved state [0-9a-f]*' game.log)

walk -7 5
input key r
await 'The hauler is worn'
mark=$(wc -l <game.log)
await 'Cue vfx:sparks'
shot 4-rain
input key f
await 'The hauler broke'
input key f
shot 5-broken
right_click "$(bag 2)"
await 'Repaired the hauler'
await 'The hauler stored'

input key F9
await "Loaded state ${saved##* }"
shot 6-loaded
input key F6
await 'Read content.toml'

if grep -E 'ERROR|panicked|Haulcraft refused' game.log; then
  exit 1
fi
echo "Played to the end. Screenshots are in $PWD"
