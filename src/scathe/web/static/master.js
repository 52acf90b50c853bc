// The game master's pages.

import { idle } from "./commands.js";
import "./lab.js";
import { follow } from "./live.js";
import { page, refresh } from "./page.js";
import "./table.js"; // before the previews, which read what it fills in
import "./previews.js";

if (page.dataset.revision) {
  follow(async (revision) => {
    await idle();
    if (String(revision) !== page.dataset.revision) refresh();
  });
}
