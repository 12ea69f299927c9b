/**
 * What to search for, to find a name. Harness matches any part of a name, and does not say whether it reads the text as a
 * pattern. So this is the longest part that means the same either way.
 */
export function searchTextOf(name: string): string | undefined {
  const parts = name.split(/[^\w -]/).map((part) => part.trim());
  return parts.reduce((longest, part) => (part.length > longest.length ? part : longest)) || undefined;
}
