// The game master's pages.

import { idle } from "./commands.js";
import "./lab.js";
import { follow } from "./live.js";
import { page, refresh } from "./page.js";
import "./rest.js"; // these two before the previews, which read what they fill in
import "./table.js";
import "./previews.js";
import "./rules.js";

if (page.dataset.revision) {
  follow(async (revision) => {
    await idle();
    if (String(revision) !== page.dataset.revision) refresh();
  });
}
