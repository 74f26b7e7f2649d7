// The socket to the player's program. It comes back by itself after a screen lock or a restart.

const SILENCE_MS = 5000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 2000;
const PAGE = `/${location.pathname.split("/")[1]}`;

/** A secret that tells this browser from another that has the same link. */
function device() {
  const fresh = crypto.getRandomValues(new Uint32Array(4)).join("-");
  try {
    localStorage.device ??= fresh;
    return localStorage.device;
  } catch {
    return fresh; // Storage is blocked, so each visit is another device.
  }
}

/** The box's limit on length can cut an emoji in half, and half is not text. */
const wellFormed = (value) => value?.replace?.(/\p{Surrogate}/gu, "\ufffd") ?? value;

const reasonIn = (html) =>
  new DOMParser().parseFromString(html, "text/html").getElementById("reason").textContent;

export class Link {
  #socket = null;
  #timer = 0;
  #retryMs = FIRST_RETRY_MS;
  #hasEnded = false;
  #device = device();
  #listener;

  /** `listener` has `opened()`, `heard(message)`, `lost()` and `ended(reason)`. */
  constructor(listener) {
    this.#listener = listener;
    for (const sign of ["visibilitychange", "online"]) {
      addEventListener(sign, () => this.#socket || this.#connect());
    }
    this.#connect();
  }

  /** False if the link is down. Nothing is queued: it would arrive at a table that has moved on. */
  send(request) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(request, (_, value) => wellFormed(value)));
    return true;
  }

  #connect() {
    if (this.#hasEnded) return;
    let isFirst = true;
    this.#socket = new WebSocket(`ws://${location.host}${PAGE}/socket?${this.#device}`);
    this.#socket.onclose = () => this.#lose();
    this.#socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      this.#retryMs = FIRST_RETRY_MS;
      this.#after(SILENCE_MS, () => this.#lose());
      // The player may have gone on from the menu, or back to it, while this page was loading.
      const file = message.changes[0]?.file;
      if (file && file !== document.body.dataset.file) return this.#go("reload");
      if (isFirst) this.#listener.opened();
      isFirst = false;
      this.#listener.heard(message);
      if (message.farewell) this.#end(message.farewell);
      const token = message.go ?? message.reply?.go;
      if (token) this.#go(token);
    };
    this.#after(SILENCE_MS, () => this.#lose());
  }

  #lose() {
    this.#hangUp();
    this.#listener.lost();
    this.#after(this.#retryMs, () => this.#connect());
    this.#retryMs = Math.min(2 * this.#retryMs, LONGEST_RETRY_MS);
    // A socket is never told why it was refused, but a page is.
    fetch(PAGE)
      .then(
        async (response) => response.status === 403 && this.#end(reasonIn(await response.text())),
      )
      .catch(() => {});
  }

  #go(token) {
    this.#hasEnded = true;
    this.#hangUp();
    location.replace(token === "reload" ? PAGE : `/${token}`);
  }

  #end(reason) {
    this.#hasEnded = true;
    this.#hangUp();
    this.#listener.ended(reason);
  }

  #hangUp() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
  }

  #after(ms, act) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, ms);
  }
}
