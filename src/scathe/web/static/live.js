// Follows the server's events, says so when they stop, and catches up when they come again.

const SILENCE = 12_000; // the server beats every 5 s
const RETRY = 1_000;

export function follow(onView) {
  const offline = document.getElementById("offline");
  let source, timer;

  function expect(milliseconds, otherwise) {
    clearTimeout(timer);
    timer = setTimeout(otherwise, milliseconds);
  }

  function stop() {
    clearTimeout(timer);
    source?.close();
  }

  function heard() {
    offline.hidden = true;
    expect(SILENCE, lost);
  }

  function lost() {
    stop();
    offline.hidden = false;
    expect(RETRY, connect);
  }

  function gone() {
    stop();
    offline.hidden = true;
    document.getElementById("gone").hidden = false;
    document.getElementById("view")?.remove();
  }

  // A stream does not tell why it was refused; the page itself does.
  async function failed() {
    const wasRefused = source.readyState === EventSource.CLOSED;
    lost();
    const answer = wasRefused && (await fetch(location.pathname).catch(() => null));
    if (answer?.status === 404) gone();
  }

  // A browser has only six connections to one host, so a tab out of sight gives its own up.
  function connect() {
    stop();
    if (document.hidden) return;
    source = new EventSource(`events?lang=${document.documentElement.lang}`);
    source.addEventListener("view", (event) => {
      heard();
      onView(JSON.parse(event.data));
    });
    source.addEventListener("beat", heard);
    source.addEventListener("gone", gone);
    source.addEventListener("error", failed);
    expect(SILENCE / 2, lost);
  }

  addEventListener("offline", lost);
  addEventListener("online", connect);
  addEventListener("pagehide", stop);
  addEventListener("pageshow", (event) => event.persisted && connect());
  document.addEventListener("visibilitychange", connect);
  connect();
}
