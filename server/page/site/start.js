// Says why, if the page cannot start. It is written so that the oldest browser can run it.

(function () {
  /** @param {string} text */
  function explain(text) {
    var message = document.getElementById("starting");
    if (message) message.textContent = text;
  }

  var isRecent = "HTMLDialogElement" in window && window.CSS && CSS.supports("height", "1svh");
  var tooOld =
    "This browser is too old for Parlor. Update it, or use Safari 15.4, Chrome 108, Firefox 101 or a later one.";
  var failed = "A part of the page did not load. Check your connection, and reload the page.";
  if (!isRecent) explain(tooOld);
  // A script that cannot be fetched reports to its own element, so its error has to be caught on the way there.
  window.addEventListener(
    "error",
    function () {
      explain(isRecent ? failed : tooOld);
    },
    true
  );
})();
