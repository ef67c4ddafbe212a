import { byId, messageOf } from "../shared/dom.ts";
import { tell } from "./messages.ts";
import { Studio } from "./studio.ts";
import { Workbench } from "./workbench.ts";

addEventListener("error", ({ error }) => {
  if (error) tell(`cantrip itself has failed: ${messageOf(error)}\nReload the page to go on from what was last saved.`);
});

const bench = new Workbench();
bench.load(byId("module").textContent).then(
  () => new Studio(bench).start(),
  (error: unknown) => tell(`This browser cannot run the studio: ${messageOf(error)}`),
);
