/** What a reader knows from the views before, so that a view need not repeat it. A new one knows nothing. */
export class Reader {
  #before = new Set<string>();
  #now = new Set<string>();

  /** `symbols` are by material. A symbol keeps its meaning from one map to the next. */
  constructor(readonly symbols = new Map<number, string>()) {}

  /** Begins the next view. A whole one takes nothing as known. */
  turnPage(isWhole: boolean): void {
    this.#before = isWhole ? new Set() : this.#now;
    this.#now = new Set();
  }

  get isFresh(): boolean {
    return this.#before.size === 0;
  }

  knows(fact: string): boolean {
    return this.#before.has(fact);
  }

  /** Notes a fact of this view, and gives whether the view before lacked it. */
  isNews(fact: string): boolean {
    this.#now.add(fact);
    return !this.knows(fact);
  }
}
