/** Shorter text turns up in ordinary words, and masking it there would spell it out. */
const MIN_LENGTH = 4;

/** Text that must never be shown or written down, in every spelling it may take on the way to a server and back. */
export class Secrets {
  /** Those that are too short to mask inside other text. */
  readonly short = new Set<string>();
  private readonly spellings = new Set<string>();
  /** Those of `spellings` that are only a part of a secret. */
  private readonly parts = new Set<string>();
  private readonly unsplit = new Map<string, (secret: string) => string[]>();

  /** Those of several steps, for a request that is sent for them all. */
  static union(all: readonly Secrets[]): Secrets {
    const union = new Secrets();
    for (const { short, spellings, unsplit } of all) {
      for (const text of short) union.short.add(text);
      for (const spelling of spellings) union.spellings.add(spelling);
      for (const [secret, partsOf] of unsplit) union.unsplit.set(secret, partsOf);
    }
    return union;
  }

  /** Adds a string, or every string inside a value. */
  add(value: unknown): void {
    if (typeof value === "object" && value !== null) return Object.values(value).forEach((part) => this.add(part));
    if (typeof value !== "string" || value === "") return;
    this.parts.delete(value);
    if (this.spellings.has(value)) return;
    if (value.length < MIN_LENGTH) return void this.short.add(value);
    const bytes = Buffer.from(value);
    const spellings = [
      value,
      value.trim(),
      JSON.stringify(value).slice(1, -1),
      encodeURIComponent(bytes.toString()),
      bytes.toString("base64"),
    ];
    for (const spelling of spellings) if (spelling.length >= MIN_LENGTH) this.spellings.add(spelling);
  }

  /** Adds the parts of a secret that a server may show on their own. Most steps show nothing, so they are found late. */
  addParts(secret: string, partsOf: (secret: string) => string[]): void {
    this.unsplit.set(secret, partsOf);
  }

  appearIn(text: string): boolean {
    this.split();
    return [...this.spellings].some((spelling) => text.includes(spelling));
  }

  /** `wholeOnly` spares text that is only a part of a secret, such as `name`, which may be a key of any document. */
  mask(text: string, standIn: (secret: string) => string = () => "[secret]", wholeOnly = false): string {
    this.split();
    const found = [...this.spellings].filter(
      (spelling) => text.includes(spelling) && !(wholeOnly && this.parts.has(spelling)),
    );
    // Longest first, so that a secret which holds another goes as a whole.
    const longest = found.reduce((a, b) => (b.length > a.length ? b : a), "");
    if (!longest) return text;
    const parts = text.split(longest).map((part) => this.mask(part, standIn, wholeOnly));
    return parts.join(standIn(longest));
  }

  private split(): void {
    if (this.unsplit.size === 0) return;
    const known = new Set(this.spellings);
    for (const [secret, partsOf] of this.unsplit) {
      this.add(partsOf(secret).filter((part) => part.length >= MIN_LENGTH && !known.has(part)));
    }
    for (const spelling of this.spellings) if (!known.has(spelling)) this.parts.add(spelling);
    this.unsplit.clear();
  }
}
