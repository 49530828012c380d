import { signal } from "@preact/signals";

import { CostsView } from "./balance/costs";
import { RatesView } from "./balance/rates";
import { Charts } from "./charts/charts";
import { EditorPane, problems } from "./editor/pane";
import { sentence } from "./format";
import { IconButton } from "./icons";
import logo from "./icon.svg";
import { Notice } from "./notice";
import { Planner } from "./planner/planner";
import { Transport } from "./play/transport";
import { isStale, loaded } from "./project/checking";
import { DropZone, ProjectMenu } from "./project/menu";
import { Question } from "./question";
import { Tabs } from "./tabs";
import { view, VIEW_NAMES } from "./view";
import { World } from "./world/world";

const VIEWS = { World, Charts, Planner, Rates: RatesView, Costs: CostsView };

const showsEditor = signal(true);

export function App() {
  return (
    <>
      <header>
        <IconButton
          icon="pane"
          label={showsEditor.value ? "Hide the editor" : "Show the editor"}
          onClick={() => (showsEditor.value = !showsEditor.value)}
        />
        <h1>
          <img src={logo} alt="" />
          Haulcraft <span>playground</span>
        </h1>
        <ProjectMenu />
      </header>
      <main>
        <section class="editing" aria-label="Editor" hidden={!showsEditor.value}>
          <EditorPane />
        </section>
        <Stage />
      </main>
      <DropZone />
      <Notice />
      <Question />
    </>
  );
}

/** Stands in for the list of problems while that is hidden. */
function FirstError() {
  const [first, ...others] = problems.value.filter(({ severity }) => severity === "error");
  if (!first) return null;
  return (
    <button
      class="why error banner"
      title="Show the editor"
      onClick={() => (showsEditor.value = true)}
    >
      {`${first.file}:${first.line} ${sentence(first.message)}`}
      {others.length > 0 && ` (and ${others.length} more)`}
    </button>
  );
}

function Stage() {
  const [View, game] = [VIEWS[view.value], loaded.value];
  const showsTime = View === World || View === Charts;
  return (
    <section class="stage" aria-label="Views">
      <div class="bar">
        <Tabs
          label="Views"
          tabs={VIEW_NAMES}
          chosen={view.value}
          onChoose={(tab) => (view.value = tab)}
        />
        {game && isStale.value && <span class="stale">Showing the last version that loaded</span>}
      </div>
      {!showsEditor.value && <FirstError />}
      <div class="view" role="tabpanel" aria-label={view.value}>
        {game ? (
          <View key={game.project} game={game} />
        ) : (
          <p class="empty">Mend the errors in the editor to see this world.</p>
        )}
      </div>
      {game && showsTime && <Transport game={game} />}
    </section>
  );
}
