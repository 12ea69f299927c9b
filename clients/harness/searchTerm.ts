/**
 * A term that finds this name, for a search whose syntax Harness does not publish: the longest stretch of plain words,
 * since punctuation could be a wildcard or an operator there.
 */
export const searchTermFor = (name = ""): string | undefined =>
  name.match(/[a-z\d]+([ -][a-z\d]+)*/gi)?.sort((a, b) => b.length - a.length)[0];
