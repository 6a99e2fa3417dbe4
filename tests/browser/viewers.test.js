// One file runs them all, since each file would start a browser of its own.

import "./flamegraph.js";
import "./explorer.js";
import "./pages.js";
