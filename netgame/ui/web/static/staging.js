// Choosing a move among cards, from nothing but the list of moves that the program sent.
// It is done here so that lifting a card changes at once what the next click means.
// The console's `staging.py` must agree with it, and the tests run both on one file of cases.

export class Staging {
  #staged = [];
  #choices = [];

  /** What is staged stays so for as long as it can still become a move. */
  offer(choices) {
    this.#choices = choices;
    if (!this.#containing(this.#staged).length) this.clear();
  }

  clear() {
    this.#staged = [];
  }

  get cards() {
    return this.#staged;
  }

  /** The moves that play just the staged cards. */
  get ready() {
    const exact = (choice) => choice.cards.length === this.#staged.length;
    return this.#staged.length ? this.#containing(this.#staged).filter(exact) : [];
  }

  get cardless() {
    return this.#choices.filter((choice) => !choice.cards.length);
  }

  movesWith(card) {
    return this.#containing([card]);
  }

  canAdd(card) {
    return this.#containing([...this.#staged, card]).length > 0;
  }

  /** The move that a card makes at one click, because it can do nothing else, and needs no words. */
  wholeMove(card) {
    const [only, other] = this.movesWith(card);
    return !this.#staged.length && only?.cards.length === 1 && !other && !only.meaning
      ? only
      : null;
  }

  /** The move that a click on a card of the table would settle on. */
  moveAgainst(target) {
    const [only, other] = this.ready.filter((choice) => choice.targets.includes(target));
    return only?.targets.length === 1 && !other ? only : null;
  }

  /** Whether a card could only take the place of one that is staged, and only they know which. */
  isOneTooMany(card) {
    const isKin = (choice) => this.#staged.some((other) => choice.cards.includes(other));
    return !this.canAdd(card) && this.movesWith(card).some(isKin);
  }

  /** The move that picking a pile makes, or one of its faces. */
  moveFrom(pile, place) {
    const isHere = ([name, face]) => name === pile && (face ?? place) === place;
    return this.#choices.find(({ source }) => source && isHere(source));
  }

  toggle(card) {
    if (this.isOneTooMany(card)) return;
    if (this.#staged.includes(card)) this.#staged = this.#staged.filter((other) => other !== card);
    else this.#staged = this.canAdd(card) ? [...this.#staged, card] : [card];
  }

  #containing(cards) {
    return this.#choices.filter((choice) => cards.every((card) => choice.cards.includes(card)));
  }
}
