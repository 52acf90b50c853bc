// The game master's pages.

import { idle } from "./commands.js";
import "./lab.js";
import { follow } from "./live.js";
import { page, refresh } from "./page.js";
import "./previews.js";
import "./table.js";

if (page.dataset.revision) {
  follow(async (revision) => {
    await idle();
    if (String(revision) !== page.dataset.revision) refresh();
  });
}
