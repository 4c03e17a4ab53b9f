// Keeps the display on, while someone plays or a projector shows the boards.

let isWanted = false;
/** Lets the display sleep again. @type {Promise<() => unknown> | null} */
let held = null;

/** Plain HTTP has no wake lock, but a browser also stays awake for a live video. This one is empty. */
function playEmptyVideo() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 16, height: 16 });
  const pen = canvas.getContext("2d");
  const video = document.createElement("video");
  Object.assign(video, { className: "awake", muted: true, playsInline: true, srcObject: canvas.captureStream() });
  video.setAttribute("aria-hidden", "true");
  document.body.append(video);
  // A stream has a frame only when its canvas is drawn on.
  const timer = setInterval(() => pen?.fillRect(0, 0, 1, 1), 1000);
  video.play().catch(() => {});
  return () => {
    clearInterval(timer);
    video.remove();
  };
}

async function hold() {
  try {
    if (!("wakeLock" in navigator)) return playEmptyVideo();
    const lock = await navigator.wakeLock.request("screen");
    return () => lock.release();
  } catch {
    // The browser has refused, as it may to save its battery.
    return () => {};
  }
}

/** A browser takes the lock from a hidden page, so it is asked for again when the page is back. */
function update() {
  if (isWanted && !document.hidden) {
    held ??= hold();
  } else {
    held?.then((release) => release());
    held = null;
  }
}
document.addEventListener("visibilitychange", update);

/** @param {boolean} wanted */
export function keepAwake(wanted) {
  isWanted = wanted;
  update();
}
