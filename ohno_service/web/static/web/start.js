// If the app fails to start, this loads it once more, and then says so. It is no module, and must run in old browsers.

(() => {
  const RETRIED = "ohno.retriedAt";
  let hasFailed = false;

  /** Where storage is refused, a retry could not be told from a first try, so there is none. */
  function mayRetry() {
    try {
      const isFirst = Date.now() - Number(sessionStorage.getItem(RETRIED)) > 60000;
      sessionStorage.setItem(RETRIED, String(Date.now()));
      return isFirst;
    } catch (_) {
      return false;
    }
  }

  /** @param {HTMLElement} app */
  function explain(app) {
    const { languages } = JSON.parse(
      String(/** @type {HTMLElement} */ (document.getElementById("product")).textContent),
    );
    const tags = navigator.languages.flatMap((tag) => [tag.toLowerCase(), tag.split("-")[0]]);
    const language = tags.find((each) => each in languages) || "en";
    const [sentence, retry] = languages[language].failure;
    const page = Object.assign(document.createElement("main"), { className: "page failed", lang: language });
    const words = Object.assign(document.createElement("p"), { className: "panel", textContent: sentence });
    const button = Object.assign(document.createElement("button"), { className: "button primary big" });
    words.setAttribute("role", "alert");
    button.textContent = retry;
    button.onclick = () => location.reload();
    page.append(words, button);
    app.after(page);
  }

  /** @param {Event} event */
  function failed({ target }) {
    const app = document.getElementById("app");
    const stopsTheApp = target === window || target instanceof HTMLScriptElement;
    if (hasFailed || !stopsTheApp || !app || app.firstChild) return;
    hasFailed = true;
    if (mayRetry()) location.reload();
    else explain(app);
  }

  addEventListener("error", failed, true);
  addEventListener("unhandledrejection", failed);
})();
