// Start the page, and show the screen that the address names.

import { adoptToken, api, vocabulary } from "./api.js";
import { briefScreen } from "./brief/ask.js";
import { demoScreen } from "./brief/demo.js";
import { checkinScreen } from "./checkin/screen.js";
import { fill } from "./dom.js";
import { editorScreen } from "./editor/screen.js";
import { loadLanguage, t } from "./language/translate.js";
import { currentAddress, linkTo, refresh } from "./navigation.js";
import { button, linkButton } from "./parts/buttons.js";
import { emptyState, failure, loading } from "./parts/states.js";
import { demoArchiveScreen, readerScreen } from "./record/reader.js";
import { sharingScreen } from "./record/sharing.js";
import { queueScreen } from "./review/queue.js";
import { reviewScreen } from "./review/screen.js";
import { exportScreen } from "./screens/export.js";
import { historyScreen } from "./screens/history.js";
import { importScreen } from "./screens/import.js";
import { insightsScreen } from "./screens/insights.js";
import { postingScreen } from "./screens/posting.js";
import { recordScreen } from "./screens/record.js";
import { recordsScreen } from "./screens/records.js";
import { settingsScreen } from "./screens/settings.js";
import { verifyScreen } from "./screens/verify.js";
import { drawSidebar, showWaiting } from "./sidebar.js";

// A screen takes `{ id, query, signal, overview, whenShown }` and returns its content.
// `signal` aborts when the user leaves, and `overview` is a promise of the archive's totals.
const SCREENS = {
  "/demo": demoScreen,
  "/demo/:id": demoArchiveScreen,
  "/checkin": checkinScreen,
  "/records": recordsScreen,
  "/records/:id": recordScreen,
  "/share/:id": sharingScreen,
  "/reader": readerScreen,
  "/reader/:id": readerScreen,
  "/new": editorScreen,
  "/edit/:id": editorScreen,
  "/review": queueScreen,
  "/review/:id": reviewScreen,
  "/import": importScreen,
  "/verify": verifyScreen,
  "/brief": briefScreen,
  "/posting": postingScreen,
  "/insights": insightsScreen,
  "/export": exportScreen,
  "/history": historyScreen,
  "/settings": settingsScreen,
};

const main = document.getElementById("main");
let visit = new AbortController();

const lockedScreen = () =>
  emptyState({
    level: 1,
    icon: "lock",
    title: t("This workbench is locked"),
    text: t("Open the link that “eos web” printed in your terminal. It changes at every start."),
  });

const unknownScreen = () =>
  emptyState({
    level: 1,
    icon: "search",
    title: t("There is no such page"),
    actions: linkButton(t("Experiences"), "/records"),
  });

/**
 * A home in which something waits starts in the check-in, and an empty one in the demo. One that
 * cannot be read goes to where the error shows.
 */
async function firstScreen() {
  const overview = await api.get("archive/overview").catch(() => null);
  if (overview?.waiting && overview.checkin) return "/checkin";
  return overview?.total === 0 && !overview.problems.length ? "/demo" : "/records";
}

async function content(signal, whenShown) {
  if (!adoptToken()) return lockedScreen();
  if (!vocabulary.types) Object.assign(vocabulary, await api.get("vocabulary"));
  if (currentAddress().path === "/") history.replaceState(null, "", linkTo(await firstScreen()));

  const { path, query } = currentAddress();
  const [, section, id] = path.split("/");
  drawSidebar(section);
  const screen = SCREENS[id ? `/${section}/:id` : `/${section}`] ?? unknownScreen;
  // The demo asks nothing about the real home, not even its totals.
  const overview = section === "demo" ? null : api.get("archive/overview");
  overview?.then(({ waiting }) => showWaiting(waiting)).catch(() => showWaiting(0));
  return screen({ id, query, signal, overview, whenShown });
}

async function show(event) {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const afterwards = [];
  // A screen that is drawn again keeps its place, and takes no click on what is out of date.
  const again = event?.type === "refresh";
  main.inert = again;
  const slow = setTimeout(() => signal.aborted || again || fill(main, loading()), 200);
  const shown = await content(signal, (action) => afterwards.push(action)).catch((error) =>
    error.status === 401 ? lockedScreen() : failure(error, button(t("Try again"), refresh)),
  );
  clearTimeout(slow);
  if (signal.aborted) return;

  main.inert = false;
  fill(main, shown);
  const heading = main.querySelector("h1")?.textContent;
  document.title = heading ? `${heading} · ExperienceOS` : "ExperienceOS";
  if (event?.type === "hashchange") {
    scrollTo(0, 0);
    main.focus({ preventScroll: true });
  }
  for (const action of afterwards) action();
}

adoptToken();
await loadLanguage();
addEventListener("hashchange", show);
addEventListener("refresh", show);
drawSidebar(null);
show();
