// A page's state, and the user's own material in it, which no button may lose.

const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

export class Work {
  own = {}; // The material as the user left it, which a suggestion may be standing in for.
  suggestion = null;
  past = []; // Earlier states, whose material is no longer on the page.
  #key;
  #opening;
  #material;

  /** `material` names the fields that hold it. What this tab kept under `key` is taken up. */
  constructor(key, opening, material) {
    [this.#key, this.#opening, this.#material] = [key, opening, material];
    this.state = opening;
    stored((storage) => Object.assign(this, JSON.parse(storage.getItem(key))));
  }

  differs(fields, state = this.state, other = this.#opening) {
    return fields.some((field) => !same(state[field], other[field]));
  }

  change(changes) {
    this.state = { ...this.state, ...changes };
    if (this.#material.some((field) => field in changes)) {
      this.own = Object.fromEntries(this.#material.map((field) => [field, this.state[field]]));
    }
    this.#save();
  }

  suggest(suggestion, changes) {
    const state = { ...this.#opening, ...this.own, ...changes };
    const typed = Object.keys(this.own).filter((field) => this.differs([field], this.own));
    if (this.differs(typed, state, this.own)) this.keep();
    this.#go({ state, suggestion });
  }

  reset() {
    this.keep();
    this.#go({ state: this.#opening, own: {}, suggestion: null });
  }

  /** What was typed since goes to the back of the queue, so that undoing loses nothing either. */
  undo() {
    const earlier = this.past.pop();
    if (!same(earlier.own, this.own)) this.keep("unshift");
    this.#go(earlier);
  }

  /** Remembers the user's material, unless there is none or it is remembered already. */
  keep(end = "push") {
    const { own, suggestion } = this;
    const isNew = !this.past.some((earlier) => same(earlier.own, own));
    if (isNew && this.differs(Object.keys(own), own)) {
      this.past[end]({ state: { ...this.state, ...own }, own, suggestion });
    }
  }

  #go(next) {
    Object.assign(this, next);
    this.past = this.past.filter(({ state }) => this.differs(this.#material, state, this.state));
    this.#save();
  }

  #save() {
    stored((storage) => storage.setItem(this.#key, JSON.stringify(this)));
  }
}

// A hosted notebook's frame may forbid storage, or it may be full: the demo works without it.
function stored(use) {
  try {
    use(sessionStorage);
  } catch {}
}
