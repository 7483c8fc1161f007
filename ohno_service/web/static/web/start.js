// If the app fails to start, this loads it once more, and then says so. It is no module, and must run in old browsers.

(() => {
  /** @type {Record<string, string[]>} */
  const WORDS = {
    en: [
      "Oh NO! could not start. Check the connection. If that does not help, this browser may be too old.",
      "Try again",
    ],
    es: [
      "Oh NO! no ha podido iniciarse. Comprueba la conexión. Si no basta, puede que este navegador sea demasiado antiguo.",
      "Reintentar",
    ],
    fr: [
      "Oh NO! n’a pas pu démarrer. Vérifie la connexion. Si cela ne suffit pas, ce navigateur est peut-être trop ancien.",
      "Réessayer",
    ],
    de: [
      "Oh NO! konnte nicht starten. Prüfe die Verbindung. Hilft das nicht, ist dieser Browser vielleicht zu alt.",
      "Noch einmal",
    ],
  };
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
    const language = navigator.languages.map((tag) => tag.slice(0, 2)).find((each) => each in WORDS) || "en";
    const page = Object.assign(document.createElement("main"), { className: "page failed", lang: language });
    const words = Object.assign(document.createElement("p"), { className: "panel", textContent: WORDS[language][0] });
    const button = Object.assign(document.createElement("button"), { className: "button primary big" });
    words.setAttribute("role", "alert");
    button.textContent = WORDS[language][1];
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
