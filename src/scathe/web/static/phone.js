// A player's page: the server sends the whole view whenever it differs.

import "./chrome.js";
import { follow } from "./live.js";
import { morph, parse } from "./morph.js";

follow((html) => morph(document.getElementById("view"), parse(html).firstElementChild));
