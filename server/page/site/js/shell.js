// What surrounds every screen: the header, the state of the connection, challenges, and dialogs.

import { askName, openAccount } from "./dialogs/name.js";
import { start } from "./dialogs/setup.js";
import { h, redraw } from "./dom.js";
import { recall, remember } from "./storage.js";
import { dialogsView } from "./ui/dialog.js";
import { toastsView } from "./ui/toast.js";
import { button, field, icon, iconButton, notice, primary, profilePath } from "./ui/widgets.js";
import { sentence } from "./ui/words.js";

/**
 * @import { Session } from "./model/session.js"
 * @import { Link } from "./net/link.js"
 */

const SECTIONS = [
  { href: "/", text: "Play" },
  { href: "/puzzles", text: "Puzzles" },
  { href: "/learn", text: "Learn" },
  { href: "/watch", text: "Watch" },
  { href: "/tournaments", text: "Tournaments" },
  { href: "/leaderboard", text: "Leaders" },
];

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
prefersDark.onchange = redraw;
const isDark = () => (recall("theme") ?? (prefersDark.matches ? "dark" : "light")) === "dark";

/** Choosing what the system prefers goes back to following the system. */
function switchTheme() {
  const wantsDark = !isDark();
  const theme = wantsDark ? "dark" : "light";
  remember("theme", wantsDark === prefersDark.matches ? null : theme);
}

/** @param {Session} session */
function header(session) {
  const here = `/${location.pathname.split("/")[1]}`;
  const links = SECTIONS.map(({ href, text }) => h("a", { href, "aria-current": href === here && "page" }, text));
  const isMuted = recall("muted") !== null;
  const { name, link } = session;
  return h(
    "header",
    h("a.brand", { href: "/" }, h("img", { src: "/icon.svg", alt: "" }), "Parlor"),
    h("nav", { "aria-label": "Sections" }, links),
    iconButton(isMuted ? "muted" : "sound", isMuted ? "Turn sound on" : "Turn sound off", () =>
      remember("muted", isMuted ? null : "yes"),
    ),
    iconButton("theme", "Switch between light and dark", switchTheme),
    !link.refusal &&
      (name === null
        ? button("Choose a name", () => askName(link), { class: "account" })
        : button([icon("person"), h("bdi", name)], () => openAccount(session, profilePath(name)), {
            class: "account",
          })),
  );
}

const footer = () =>
  location.protocol === "http:" &&
  h("footer", icon("unlocked"), "This connection is not encrypted: others on the network can read it.");

/** @param {Link} link @param {import("./net/socket.js").Refusal} refusal */
function refusedView(link, { code, message }) {
  if (code === "password") {
    const onsubmit = (/** @type {SubmitEvent} */ event) => {
      event.preventDefault();
      const password = new FormData(/** @type {HTMLFormElement} */ (event.target)).get("password");
      remember("password", String(password));
      return link.connect();
    };
    const input = field("Password", {
      type: "password",
      name: "password",
      autocomplete: "current-password",
      required: true,
      autofocus: true,
    });
    const error = recall("password") !== null && h("p.error", { role: "alert" }, sentence(message));
    const form = h("form.stack", { onsubmit }, input, error, h("button.button.primary", "Enter"));
    return notice("This server has a password", form);
  }
  const asGuest = () => {
    remember("name", null);
    return link.connect();
  };
  return notice(
    "The server has turned you away",
    h("p", sentence(message)),
    code !== "name_taken" && primary("Try again", () => link.connect()),
    code !== "banned" && button("Continue without a name", asGuest),
  );
}

/** @param {Session} session @param {Api.Challenge} challenge */
function challengeView(session, challenge) {
  const { match, from } = challenge;
  /** @param {(command: Api.Command) => Promise<unknown>} send @param {string} cmd */
  const answer = (send, cmd) => {
    session.challenges = session.challenges.filter((other) => other !== challenge);
    return send({ cmd, match });
  };
  return h(
    "div.toast.challenge",
    { key: match },
    h("p", h("strong", h("bdi", from), " challenges you"), h("br"), session.catalog.describe(challenge)),
    primary("Accept", () => answer((command) => start(session, command), "join")),
    button("Decline", () => answer((command) => session.link.request(command), "decline")),
  );
}

/** @param {Session} session */
function quickMatchView(session) {
  const cancel = () => {
    session.seeking = null;
    session.link.send({ cmd: "quick_cancel" });
  };
  const { seeking } = session;
  const text = seeking && h("p", h("strong", "Looking for an opponent…"), h("br"), session.catalog.describe(seeking));
  return text && h("div.toast.challenge", { key: "quick" }, text, button("Cancel", cancel));
}

/** @param {Session} session @param {import("./router.js").Screen} screen */
export function shell(session, screen) {
  const { link, catalog } = session;
  const hasLoaded = catalog.games.length > 0;
  document.documentElement.dataset.theme = isDark() ? "dark" : "light";
  const content = link.refusal ? refusedView(link, link.refusal) : hasLoaded && screen.view();
  const isBare = screen.isBare && !link.refusal;
  const trouble = hasLoaded ? "Connection lost. Reconnecting…" : "Connecting…";
  return [
    !isBare && header(session),
    h("main", { key: location.pathname }, content),
    !isBare && footer(),
    h(
      "aside.toasts",
      { "aria-label": "Messages", "aria-live": "polite" },
      !link.isUp && !link.refusal && h("p.toast.trouble", trouble),
      !isBare && [session.challenges.map((challenge) => challengeView(session, challenge)), quickMatchView(session)],
      toastsView(),
    ),
    dialogsView(),
  ];
}
