/** The Play page of the web app. */

import { startPlay } from "./app.js";
import { serverBackend } from "./server.js";

startPlay(serverBackend);
