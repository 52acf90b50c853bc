// The game master's pages.

import { idle } from "./commands.js";
import "./encounters.js";
import "./estimates.js";
import "./lab.js";
import { follow } from "./live.js";
import { page, refresh } from "./page.js";
import { isShown } from "./pending.js";
import "./rest.js"; // these two before the previews, which read what they fill in
import "./table.js";
import "./tactics.js";
import "./previews.js";
import "./rules.js";
import "./selection.js";

if (page.dataset.revision) {
  follow(async (event) => {
    await idle();
    if (!isShown(event)) refresh();
  });
}
