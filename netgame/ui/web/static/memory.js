// What this tab keeps through a reload, and this browser for good. The tab's part is in the
// history's entry, which works with storage blocked.

const MOST_SEEDS = 8;
const YEAR_S = 365 * 24 * 3600;

export const recalled = () => history.state ?? {};

export function remember(facts, url) {
  history.replaceState({ ...recalled(), ...facts }, "", url);
}

export const randomId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** These are the seeds of the keys that this phone's cards have been dealt under, oldest first. */
export const seeds = () => recalled().seeds ?? [];

export const withSeeds = (more) =>
  [...seeds().filter((seed) => !more.includes(seed)), ...more].slice(-MOST_SEEDS);

/** Give this browser's `settings`, or its `lessons`. With storage blocked, the tab keeps them. */
export function stored(name) {
  try {
    return recalled()[name] ?? JSON.parse(localStorage[name]) ?? {};
  } catch {
    return {}; // There are none yet.
  }
}

export function store(name, value) {
  try {
    localStorage[name] = JSON.stringify(value);
  } catch {
    remember({ [name]: value });
  }
}

/** A secret that tells this browser from another that has the same link. */
export function device() {
  try {
    localStorage.device ??= randomId();
    return localStorage.device;
  } catch {
    remember({ device: recalled().device ?? randomId() });
    return recalled().device;
  }
}

/** This is the code of the language that was chosen in this browser, if one was. */
export const chosenLanguage = () => ownChoice ?? inCookie();

/** The program reads the cookie. Where there can be none, it reads the address. */
export function keepLanguage(code = ownChoice) {
  if (!code) return;
  ownChoice = code;
  // biome-ignore lint/suspicious/noDocumentCookie: Only a secure page has the Cookie Store.
  document.cookie = `netgame-language=${code}; path=/; max-age=${YEAR_S}; samesite=lax`;
  const query = inCookie() === code ? "" : `?lang=${code}`;
  remember({}, `${location.pathname}${query}${location.hash}`);
}

const inCookie = () => document.cookie.match(/\bnetgame-language=(\w+)/)?.[1];
let ownChoice = location.search.match(/[?&]lang=(\w+)/)?.[1];
keepLanguage();
addEventListener("popstate", () => keepLanguage());

/** Storage belongs to one host's address, so what a phone keeps goes to the next in its link. */
export function fragmentFor(secret, moreSeeds) {
  const kept = JSON.stringify({ settings: stored("settings"), lessons: stored("lessons") });
  return `#${[secret, ...withSeeds(moreSeeds)].join("/")}/~${encodeURIComponent(kept)}`;
}

// The fragment is never sent. It has the link's secret, and whatever a phone has brought.
// A link that was copied out of a sentence may have punctuation after it.
export const secret = () => location.hash.slice(1).match(/^[A-Za-z\d]*/)[0];
const [link, packed] = location.hash.split("/~");
const broughtSeeds = link.match(/[\da-f]{64}/g) ?? [];
if (broughtSeeds.length || packed) remember({ seeds: withSeeds(broughtSeeds) }, `#${secret()}`);

/** Give the `settings`, or the `lessons`, that this page has brought from its last host. */
export function brought(name) {
  try {
    return JSON.parse(decodeURIComponent(packed))[name] ?? {};
  } catch {
    return {}; // It has come from no other host.
  }
}

addEventListener("hashchange", () => location.reload());
