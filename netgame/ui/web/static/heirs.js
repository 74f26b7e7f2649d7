// While its host is gone, a phone looks for another player's program that has taken over.
// Its seeds go only to one that its host named, or that its person agrees to follow.

import { language } from "./language.js";
import { answers } from "./link.js";
import { chosenLanguage, fragmentFor, randomId, recalled, seeds } from "./memory.js";
import { SealedSocket } from "./sealed.js";

const LOOK_MS = 400;
const KEEN_FOR_MS = 600_000;
const PATIENCE_MS = 2000;

export class Heirs {
  /** Each has a `name`, and an `id` to follow it by. */
  found = [];
  /** It is the one that has been followed, while its host is being asked about that. */
  asking = null;
  /** It is why the last one that was followed said no. */
  refusal = "";
  #device = randomId();
  #followed = new Set();
  #timer = 0;
  #looking = new Set();
  #socket = null;
  #changed;

  constructor(changed) {
    this.#changed = changed;
  }

  look() {
    if (this.#timer || !recalled().search) return;
    const began = Date.now();
    const again = () => {
      const { search } = recalled();
      if (!search) return; // It has followed an heir at this same address, and is about to reload.
      for (const place of placesIn(search)) this.#try(place);
      this.#timer = setTimeout(again, Date.now() - began < KEEN_FOR_MS ? LOOK_MS : 10 * LOOK_MS);
    };
    again();
  }

  stop() {
    clearTimeout(this.#timer);
    this.#socket?.close();
    [this.#timer, this.#socket, this.found, this.asking, this.refusal] = [0, null, [], null, ""];
    this.#followed.clear();
  }

  follow(id) {
    const heir = this.found.find((each) => each.id === id);
    if (!heir || this.#socket) return;
    this.#followed.add(id);
    const query = chosenLanguage() ? `?lang=${language()}` : "";
    this.#socket = new SealedSocket(new URL(`follow?lang=${language()}`, heir.site), heir.secret, {
      proved: () => this.#socket.send({ device: this.#device, seeds: seeds() }),
      heard: ({ go, seeds: more, farewell }) => {
        if (go) location.replace(`${heir.site}${query}${fragmentFor(go, more)}`);
        else this.#set({ asking: farewell ? null : heir, refusal: farewell ?? "" });
      },
      closed: () => {
        this.#socket = null;
        this.#set({ asking: null, found: this.found.filter((each) => each !== heir) });
      },
    });
  }

  async #try({ site, room, heirs }) {
    if (this.#looking.has(site)) return;
    this.#looking.add(site);
    const was = this.found.find((heir) => heir.site === site);
    let now = null;
    if (await answers(new URL(`room/${room}`, site), PATIENCE_MS)) {
      now = was;
      for (const heir of heirs) now ??= (await proves(site, heir)) ? this.#at(site, heir) : null;
    }
    this.#looking.delete(site);
    if (!this.#timer || (now ?? null) === (was ?? null)) return;
    const others = this.found.filter((heir) => heir !== was && heir.id !== now?.id);
    this.#set({ found: now ? [...others, now] : others });
    if (now?.is_named) this.follow(now.id);
  }

  /** A named heir is followed unasked only once, or a no would only bring another request. */
  #at(site, heir) {
    return { ...heir, site, is_named: heir.is_named && !this.#followed.has(heir.id) };
  }

  #set(facts) {
    Object.assign(this, facts);
    this.#changed();
  }
}

/** An heir with no address is on the host's own computer. Any may have been given its tunnel. */
function placesIn({ room, ports, heirs }) {
  const sites = new Map();
  for (const heir of heirs) {
    const host = heir.address || location.hostname;
    // A page that came by HTTPS may reach nothing by plain HTTP.
    const own = location.protocol === "http:" ? ports.map((port) => `http://${host}:${port}/`) : [];
    for (const site of new Set([...own, new URL(".", location).href])) {
      sites.set(site, [...(sites.get(site) ?? []), heir]);
    }
  }
  return [...sites].map(([site, there]) => ({ site, room, heirs: there }));
}

/** Say whether the program at a site has this heir's secret. It is sent nothing of the phone's. */
function proves(site, heir) {
  return new Promise((settle) => {
    const end = (isProved) => {
      socket.close();
      settle(isProved);
    };
    const socket = new SealedSocket(new URL("follow", site), heir.secret, {
      proved: () => end(true),
      closed: () => end(false),
    });
    setTimeout(() => end(false), PATIENCE_MS);
  });
}
