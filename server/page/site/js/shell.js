// What surrounds every screen: the header, the state of the connection, banners and dialogs.

import { bannersView } from "./banners.js";
import { HOW_TO_GET_A_CODE, askName, openAccount } from "./dialogs/name.js";
import { h, redraw } from "./dom.js";
import { recall, remember } from "./storage.js";
import { stopClocks } from "./ui/clock.js";
import { dialogsView } from "./ui/dialog.js";
import { toastsView } from "./ui/toast.js";
import { brand, button, field, icon, iconButton, notice, primary, profilePath, spoken } from "./ui/widgets.js";
import { sentence } from "./ui/words.js";

/**
 * @import { Session } from "./model/session.js"
 * @import { Link } from "./net/link.js"
 */

const FAILURES_BEFORE_HELP = 2;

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
  const count = session.moderates ? (session.overview?.reports.length ?? 0) : 0;
  const reports = count > 0 && h("span.badge", count, spoken(count === 1 ? " report" : " reports"));
  const isMuted = recall("muted") !== null;
  const { name, link } = session;
  return h(
    "header",
    brand(),
    h("nav", { "aria-label": "Sections" }, links),
    iconButton(isMuted ? "muted" : "sound", isMuted ? "Turn sound on" : "Turn sound off", () =>
      remember("muted", isMuted ? null : "yes"),
    ),
    iconButton("theme", "Switch between light and dark", switchTheme),
    !link.refusal &&
      (name === null
        ? button("Choose a name", () => askName(link), { class: "account" })
        : button([reports || icon("person"), h("bdi", name)], () => openAccount(session, profilePath(name)), {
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
      link.invitation = { ...link.invitation, password: String(password) };
      return link.connect();
    };
    const input = field("Password", {
      type: "password",
      name: "password",
      autocomplete: "current-password",
      required: true,
      autofocus: true,
    });
    const error =
      (link.invitation.password ?? recall("password")) !== null && h("p.error", { role: "alert" }, sentence(message));
    const form = h("form.stack", { onsubmit }, input, error, h("button.button.primary", "Enter"));
    return notice("This server has a password", form);
  }
  if (code === "not_allowed" && recall("name") === null) {
    return notice(
      "This server asks for a name",
      h("p", sentence(message)),
      primary("Choose a name", () => askName(link)),
    );
  }
  if (code === "not_found") {
    return notice(
      "Your name has been erased",
      primary("Continue without a name", () => link.connect()),
    );
  }
  const asGuest = () => {
    remember("name", null);
    return link.connect();
  };
  const needsCode = code === "name_taken" || code === "not_allowed";
  return notice(
    "The server has turned you away",
    h("p", sentence(message)),
    needsCode && h("p.hint", HOW_TO_GET_A_CODE),
    needsCode
      ? primary("Enter a code", () => askName(link, { hasCode: true }))
      : primary("Try again", () => link.connect()),
    code !== "banned" && button("Continue without a name", asGuest),
  );
}

const unreachableView = () =>
  notice(
    "The page cannot reach its server",
    h("p", "It has loaded, but its WebSocket does not open. It keeps trying."),
    h("p", "Try another network, or turn off a VPN or a content blocker. A host's proxy must pass WebSockets on."),
  );

/** @param {Session} session @param {import("./router.js").Screen} screen */
export function shell(session, screen) {
  const { link, hasLoaded } = session;
  document.documentElement.dataset.theme = isDark() ? "dark" : "light";
  const loading = link.failures >= FAILURES_BEFORE_HELP && unreachableView();
  const content = link.refusal ? refusedView(link, link.refusal) : hasLoaded ? screen.view() : loading;
  const isBare = screen.isBare && !link.refusal;
  const loss = link.goodbye ? `No connection: ${link.goodbye}.` : "Connection lost.";
  const trouble = hasLoaded ? `${loss} Reconnecting…` : "Connecting…";
  stopClocks(!link.isUp);
  return [
    !isBare && header(session),
    h("main", { key: location.pathname }, content),
    !isBare && footer(),
    h(
      "aside.toasts",
      { "aria-label": "Messages", "aria-live": "polite" },
      !link.isUp && !link.refusal && h("p.toast.trouble", trouble),
      isBare || link.refusal ? toastsView() : [bannersView(session), screen.banner?.()],
    ),
    dialogsView(),
  ];
}
